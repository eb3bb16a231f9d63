"""What the router checks before a command or click runs: the server's gates, and the rate limits."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from cachetools import TTLCache
from discord.app_commands import Cooldown

from bot.refusal import RefusalError
from cogs.core.clock import now
from cogs.core.content import channel_list, countdown
from cogs.core.permissions import invite_link, missing_permissions
from cogs.core.refusals import CommonCause

if TYPE_CHECKING:
    from cogs.core.request import Request

_WINDOW_SECONDS = 60
_COSTLY_FOR_A_MEMBER = 40
_COSTLY_FOR_A_SERVER = 200
_CHEAP_FOR_A_MEMBER = 120


class Gate(Enum):
    ANYWHERE = auto()
    """Outside the bot's servers too, as is Kings of War. Nothing else is."""
    OPEN = auto()
    CHANNELS = auto()
    """Only in the server's allowed channels. So are the two games, which also have a switch each."""
    FLYING = auto()
    KOW = auto()
    MANAGERS = auto()
    """Discord hides such commands from others by default, but a server can override that."""


class Cost(Enum):
    FREE = auto()
    CHEAP = auto()
    """A private answer from a few rows. Other members cannot use up one's allowance of these."""
    COSTLY = auto()
    """It posts or computes."""


@dataclass(frozen=True)
class Policy:
    gate: Gate = Gate.CHANNELS
    cost: Cost = Cost.COSTLY
    public: bool = False
    """Everyone sees a command's answer, and so its placeholder."""
    brief: bool = False
    """Its private reply takes the place of the member's last brief one in the channel, and soon goes too."""


def gate_refusals(request: "Request", gate: Gate) -> Iterator[RefusalError]:
    """Yield each reason why the gate is closed to this request."""
    _, settings, interaction = request.language, request.settings, request.interaction
    if request.is_outside and gate not in (Gate.ANYWHERE, Gate.KOW):
        if interaction.guild_id:
            yield RefusalError(CommonCause.NEEDS_THE_BOT, link=invite_link(request.bot))
        else:
            yield RefusalError(CommonCause.NEEDS_A_SERVER)
    if gate is Gate.MANAGERS and not request.manages_server:
        yield RefusalError(CommonCause.NEEDS_MANAGER)
    if gate in (Gate.ANYWHERE, Gate.OPEN, Gate.MANAGERS):
        return
    if gate is Gate.FLYING and not settings.flying:
        yield RefusalError(CommonCause.FLYING_IS_OFF)
    if gate is Gate.KOW and not settings.los:
        yield RefusalError(CommonCause.KOW_IS_OFF)
    if not request.is_in_allowed_channel:
        if allowed := request.allowed_channels:
            yield RefusalError(CommonCause.WRONG_CHANNEL, channels=channel_list(_, allowed))
        else:
            yield RefusalError(CommonCause.CHANNELS_DELETED)
    if gate is Gate.KOW and interaction.guild_id and not interaction.app_permissions.attach_files:
        missing = missing_permissions(_, interaction, needs_channel=not request.is_outside)
        yield RefusalError(CommonCause.CANNOT_ATTACH, missing=_.listing(missing))


class RateLimits:
    def __init__(self) -> None:
        self._windows = TTLCache[tuple[object, ...], Cooldown](1_000_000, _WINDOW_SECONDS, now)

    def spend(self, cost: Cost, user: int, server: int | None) -> None:
        """What a member is refused is not counted against their server."""
        if cost is not Cost.FREE:
            rate = _COSTLY_FOR_A_MEMBER if cost is Cost.COSTLY else _CHEAP_FOR_A_MEMBER
            self._spend(CommonCause.MEMBER_TOO_FAST, rate, user)
        if cost is Cost.COSTLY and server:
            self._spend(CommonCause.SERVER_TOO_FAST, _COSTLY_FOR_A_SERVER, server)

    def _spend(self, cause: CommonCause, rate: int, who: int) -> None:
        moment = now()
        window = self._windows.setdefault((cause, rate, who), Cooldown(rate, _WINDOW_SECONDS))
        if wait := window.update_rate_limit(moment):
            raise RefusalError(cause, when=countdown(moment + wait))
