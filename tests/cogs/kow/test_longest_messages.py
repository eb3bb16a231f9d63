"""The longest answers fit a message, in every language."""

from dataclasses import replace
from functools import partial
from itertools import product
from random import Random

import pytest

from bot.battlefields.forms import Form, Tape
from bot.games import kow
from bot.text.kow.problems import describe
from bot.text.languages import language, language_codes
from cogs.kow import changes, quick, reports, rules
from tests.games.kow.scenes import scattered

MESSAGE = 2000
pytestmark = pytest.mark.parametrize("code", language_codes())


def long(name):
    return name.ljust(kow.MAX_NAME, "*")


def test_every_cause_has_words(code):
    for cause in kow.Cause:
        problem = kow.Problem(cause, long("a"), long("b"), (1, 2, 3), long("c"), 9999)
        assert 100 < len(describe(language(code), problem, reports.quote)) < 700


def test_a_verdict_with_every_note_leaves_room_for_the_die(code):
    lines = [f"{long('A')}: cavalry at 36,10", f"{long('C')}: infantry at 36,40 facing south"]
    lines += [
        f"{long(str(n))}: infantry {4 * n} ahead {(-1) ** n * 50.5}mm left of {long('A')}"
        for n in range(1, 6)
    ]
    report, _form = reports.answer(code, "2e-gr", Form(text="\n".join(lines), target=long("C")))
    assert report.verdict == "marginal"
    assert len(report.text) <= MESSAGE - 400


def test_lists_that_are_too_long_go_whole_into_a_file(code):
    scene = scattered(Random(0), 60, 0, area=(3, 3, 69, 45), types=[kow.UnitType.WAR_ENGINE])
    giant = kow.Unit(long("Giant"), kow.UnitType.TITAN, (36, 0))
    scene = replace(scene, units=(giant, *(replace(unit, name=long(unit.name)) for unit in scene.units)))
    survey = reports.survey_report(language(code), scene, giant)
    _stored, moved = changes.apply(
        partial(changes.remove, giant.name), code, "*" * 32, kow.write_json(scene), "2e"
    )
    for report in (survey, moved):
        assert len(report.text) <= MESSAGE
        assert all(unit.name in report.in_full for unit in scene.units[1:])


def test_a_quick_answer_fits_however_its_questions_are_answered(code):
    profiles = {"viewer": "cavalry", "target": "infantry", "between": "infantry", "terrain": "hill"}
    tape = Tape(profiles=profiles, names={role: long(role) for role in profiles}, rules="2e-gr")
    for answers in product((False, True), repeat=len(kow.Question)):
        tape.answers = dict(zip(kow.Question, answers, strict=True))
        assert len(quick._message(language(code), tape, 1).text) <= MESSAGE


def test_each_rules_page_fits(code):
    assert max(len(rules.page(language(code), topic, "2e-gr").text) for topic in rules.TOPICS) <= MESSAGE
