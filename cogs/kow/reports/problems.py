"""Putting a scene's problems into words, in the worker that found them."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from bot.games import kow
from bot.text.kow.problems import describe
from bot.text.languages import Language, language
from bot.text.quoting import isolated
from cogs.kow.reports.report import ROOM, Report, fitting, quote

T = TypeVar("T")


class Refused(NamedTuple):
    """What a job gives in place of its result, if its scene has problems."""

    report: Report


def problem_report(_: Language, error: kow.SceneError) -> Report:
    lines, is_cut = fitting(_, [f"- {describe(_, problem, quote)}" for problem in error.problems], ROOM)
    in_full = "\n".join(describe(_, problem, isolated) for problem in error.problems) if is_cut else ""
    return Report("\n".join(lines), in_full=in_full)


def attempt(code: str, job: Callable[[], T]) -> T | Refused:
    try:
        return job()
    except kow.SceneError as error:
        return Refused(problem_report(language(code), error))
