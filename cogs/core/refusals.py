"""The refusals that any command or click can meet, and how a feature words its own."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import TypeAlias

from bot.text.languages import N_
from cogs.core.content import Content, channel_list

Wordings: TypeAlias = Mapping[Enum, str | Callable[..., str | Content]]
"""For each cause a message, or a function of the language. Either is given the refusal's details."""


class Cause(Enum):
    UNKNOWN_BUTTON = auto()
    NOT_IN_SERVER = auto()
    NEEDS_MANAGER = auto()
    FLYING_IS_OFF = auto()
    KOW_IS_OFF = auto()
    WRONG_CHANNEL = auto()
    CANNOT_ATTACH = auto()
    MEMBER_TOO_FAST = auto()
    SERVER_TOO_FAST = auto()
    BUSY = auto()
    ALREADY_QUEUED = auto()
    TOOK_TOO_LONG = auto()


WORDINGS: Wordings = {
    Cause.UNKNOWN_BUTTON: N_("That button no longer works. Please use the command again."),
    Cause.NOT_IN_SERVER: N_("That person is not in this server."),
    Cause.NEEDS_MANAGER: N_("That needs the Manage Server permission."),
    Cause.FLYING_IS_OFF: N_("Flying Chess is off in this server. `/admin settings` turns it on."),
    Cause.KOW_IS_OFF: N_("Sight checks are off in this server. `/admin settings` turns them on."),
    Cause.WRONG_CHANNEL: lambda _, channels: _(
        "In this server I work only in {channels}. Try again there.", channels=channel_list(_, channels)
    ),
    Cause.CANNOT_ATTACH: N_("To show diagrams here I need these permissions: {missing}."),
    Cause.MEMBER_TOO_FAST: N_("You have asked for too much in the last minute. Try again {when}."),
    Cause.SERVER_TOO_FAST: N_("This server has asked for too much in the last minute. Try again {when}."),
    Cause.BUSY: N_("I am too busy for that just now, so nothing has changed. Try again in a moment."),
    Cause.ALREADY_QUEUED: N_("I am still working on your last large request. Try again when it is answered."),
    Cause.TOOK_TOO_LONG: N_(
        "That took more than {seconds} seconds, so I stopped. For a sight check, narrow the question: name"
        " both the viewer and the target, or leave out pieces that are far from them."
    ),
}
