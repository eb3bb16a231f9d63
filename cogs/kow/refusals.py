"""Why a sight check or a change to a battlefield is refused, in words."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.battlefields.refusals import BattlefieldCause
from bot.games import kow
from bot.refusal import RefusalError
from bot.text.kow.problems import describe
from bot.text.languages import N_, Language
from bot.text.quoting import isolated
from cogs.core.content import Attachment, Content
from cogs.core.refusals import Wordings
from cogs.kow.reports import ROOM, fitting, quote


@contextmanager
def refusing_bad_scenes() -> Iterator[None]:
    try:
        yield
    except kow.SceneError as error:
        raise RefusalError(BattlefieldCause.BAD_SCENE, problems=error.problems) from None


def _problems(_: Language, problems: Sequence[kow.Problem]) -> Content:
    lines, cut = fitting(_, [f"- {describe(_, problem, quote)}" for problem in problems], ROOM)
    whole = "\n".join(describe(_, problem, isolated) for problem in problems)
    files = (Attachment("problems.txt", whole.encode()),) if cut else ()
    return Content("\n".join([_("That does not work yet:"), *lines]), files=files)


WORDINGS: Wordings = {
    BattlefieldCause.BAD_SCENE: _problems,
    BattlefieldCause.NO_BATTLEFIELD: N_(
        "This channel has no battlefield. Start one with `/los scene` or `/los place`."
    ),
    BattlefieldCause.MAY_NOT_CHANGE: N_(
        "Only the battlefield's maker, the people they name with `/los share`, and moderators can change it."
        " A thread can have a battlefield of its own."
    ),
    BattlefieldCause.MAY_NOT_SHARE: N_(
        "Only the battlefield's maker and moderators can say who may change it."
    ),
    BattlefieldCause.SHARED_WITH_A_BOT: N_("A bot cannot change a battlefield."),
    BattlefieldCause.CANNOT_BE_NAMED: N_(
        "I cannot add that member at present. If they want to join in, they can use `/beans daily` first."
    ),
    BattlefieldCause.TOO_MANY_EDITORS: N_(
        "A battlefield can be shared with at most {most} members. Take one off first."
    ),
    BattlefieldCause.CHANGED_WHILE_TYPING: N_(
        "The battlefield changed while you typed. Sending this again overwrites that change."
    ),
    BattlefieldCause.ALREADY_UNDONE: N_("That change has been undone already."),
    BattlefieldCause.CHANGED_SINCE: N_("The battlefield has changed since. Undo the later changes first."),
    BattlefieldCause.TOO_OLD_TO_UNDO: N_("Only the last {n} changes can be undone, each once."),
    BattlefieldCause.CHECK_IS_GONE: N_(
        "I keep a check for {days} days, and this one is gone. Please ask again."
    ),
    BattlefieldCause.ALREADY_ROLLED: N_("The die has been rolled already, and it showed {die}."),
}
