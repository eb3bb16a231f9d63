"""What each button and menu of a table does."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.economy import history
from bot.games.flying import Action, Choose, Item, Pilot, Roll, Use, missile_strikes
from bot.refusal import RefusalError
from bot.tables import controls, lobby
from bot.tables.model import Autopilot, Phase
from bot.tables.refusals import TableCause
from bot.tables.service import Edit
from bot.tables.snapshots import Snapshot
from cogs.core.calls import FAILURES
from cogs.core.content import Content
from cogs.core.permissions import missing_permissions
from cogs.core.policy import Cost, Gate, Policy
from cogs.core.request import Request
from cogs.core.router import Handler, Pattern, Router
from cogs.flying.delivery.publisher import Publisher
from cogs.flying.delivery.sending import clicked_board
from cogs.flying.ids import FLY, Verb
from cogs.flying.views import prompts
from cogs.flying.views.message import version_of
from cogs.flying.views.words import ITEMS, Names

_log = logging.getLogger(__name__)

_OUT_OF_TURN = (TableCause.NOT_YOUR_TURN, TableCause.STALE, TableCause.BACK_FROM_AUTOPILOT)


def check_can_open(request: Request) -> None:
    _ = request.language
    if missing := missing_permissions(_, request.interaction):
        raise RefusalError(TableCause.CHANNEL_FORBIDS, permissions=_.listing([f"**{p}**" for p in missing]))


class Press:
    """One member's click, or a command that stands for one."""

    def __init__(self, publisher: Publisher, request: Request, table_id: int) -> None:
        self._publisher = publisher
        self._request = request
        self._id = table_id
        self._tables = request.bot.tables
        self._board = clicked_board(request, table_id)

    async def handle(self, verb: Verb, action: Handler, *arguments: object) -> None:
        request = self._request
        request.subject = f"server={request.server} table={self._id} action={verb}"
        _log.debug("%s", request.subject)
        try:
            await action(self, *arguments)
        except RefusalError as refusal:
            if not isinstance(refusal.cause, TableCause):
                raise
            _, snapshot = request.language, await self._snapshot()
            if refusal.cause in _OUT_OF_TURN and snapshot.table.phase is Phase.PLAYING:
                name = Names(_, snapshot).text(snapshot.table.seat_in_turn)
                refusal.add_note(_("The table is waiting for {name}.", name=name))
            await self._catch_up(snapshot, after=partial(request.bot.router.explain, request, refusal))
            if refusal.cause is TableCause.BACK_FROM_AUTOPILOT:
                await self._show()  # An edit that was already on its way does not show this change.

    async def change(self, edit: Edit, *, enrol: bool = False) -> None:
        await self._tables.change(self._id, self._request.visitor, edit, enrol=enrol)
        await self._show()

    async def ready(self, terms: int) -> None:
        edit = partial(lobby.ready, terms_version=terms)
        table = await self._tables.change(self._id, self._request.visitor, edit)
        await self._show()
        if lobby.can_start(table):
            raise RefusalError(TableCause.CANNOT_STAKE)

    async def decide(self, decision: int, action: Action) -> None:
        await self._tables.decide(self._id, self._request.visitor, decision, action)
        await self._show()

    async def offer(self, decision: int, item: Item, plane: int | None = None) -> None:
        request, _ = self._request, self._request.language
        await self._tables.decide(self._id, request.visitor, decision, item)
        snapshot = await self._snapshot()
        game = snapshot.table.started_game
        if game.decision != decision:
            raise RefusalError(TableCause.STALE)
        strike = next((strike for strike in missile_strikes(game.state) if strike.plane == plane), None)
        if item is Item.MISSILE and strike is None:
            prompt = prompts.aiming(_, snapshot)
        else:
            beans = await history.statement(request.database, request.server, request.user)
            prompt = prompts.purchase(_, snapshot, item, beans.balance.free, strike)
        await self._catch_up(snapshot, after=partial(self._say, prompt))

    async def buy(self, decision: int, item: Item, plane: int | None = None) -> None:
        _ = self._request.language
        await self._tables.decide(self._id, self._request.visitor, decision, Use(item, plane))
        await self._confirm(_("{item} used. Back to the board!", item=_(ITEMS[item])))

    async def decline(self) -> None:
        _ = self._request.language
        await self._say(Content(_("All right, nothing has changed.")))

    async def hand_over(self, kind: Autopilot, confirmed: bool = False) -> None:
        _, edit = self._request.language, partial(controls.hand_over, kind=kind, confirmed=confirmed)
        try:
            table = await self._tables.change(self._id, self._request.visitor, edit)
        except RefusalError as refusal:
            if refusal.cause is not TableCause.LAST_TO_LEAVE:
                raise
            question = prompts.yes_or_no(_, refusal.words(_), self._id, Verb.AUTOPILOT, kind, "confirmed")
            return await self._say(question)
        if self._board:
            return await self._show()
        outcomes = {Phase.PLAYING: _("Autopilot has your seat.")}
        outcomes[Phase.FINISHED] = _("The computer has finished the game.")
        return await self._confirm(outcomes.get(table.phase, _("You have left the table.")))

    async def rematch(self) -> None:
        check_can_open(self._request)
        table = await self._tables.rematch(self._id, self._request.visitor)
        await self._publisher.show(table.id, self._request)

    async def _confirm(self, text: str) -> None:
        """What is done is done: if this is not heard, the board must still show it."""
        with suppress(*FAILURES):
            await self._say(Content(text))
        await self._show()

    async def _say(self, content: Content) -> None:
        """Privately, and in place of the question if this click answers one."""
        answers_a_question = self._request.clicked and not self._board
        await (self._request.edit if answers_a_question else self._request.tell)(content)

    async def _snapshot(self) -> Snapshot:
        return await self._tables.snapshot(self._id, self._request.server)

    async def _show(self) -> None:
        await self._publisher.show(self._id, self._request)

    async def _catch_up(self, snapshot: Snapshot, *, after: Callable[[], Awaitable[None]]) -> None:
        """Answer a click that moved nothing. Then redraw a board that lags, or clear away one left behind."""
        board = self._board
        is_left_behind = board and board.id != snapshot.posting.message
        # Mostly a slow phone. But an edit may have landed late, or the database be an older backup.
        looks_old = bool(board and version_of(board) != snapshot.table.version)
        if not is_left_behind and (self._publisher.is_showing(self._id) or not (snapshot.lags or looks_old)):
            return await after()
        if board:
            await self._request.acknowledge()  # So that the click can still edit the board afterwards.
        await after()
        return await self._publisher.show(self._id, self._request, redraw=not is_left_behind)


def _change(edit: Callable[..., object], *names: str, enrol: bool = False) -> Handler:
    """The action that applies an edit, with the id's arguments under these names."""
    return lambda press, *ids: press.change(partial(edit, **dict(zip(names, ids, strict=True))), enrol=enrol)


# For each verb: what follows it in the id, and what to do. The first few seat someone, or start a game.
_SEATING: list[tuple[Verb, Pattern, Handler]] = [
    (Verb.JOIN, (), _change(lobby.join, enrol=True)),
    (Verb.TEAM, (int,), _change(lobby.join, "team", enrol=True)),
    (Verb.READY, (int,), Press.ready),
    (Verb.COMPUTER, ("add", Pilot, int), _change(lobby.add_computer, "pilot", "team")),
    (Verb.COMPUTER, ("remove", Pilot, int), _change(lobby.remove_computer, "pilot", "team")),
    (Verb.REMATCH, (), Press.rematch),
]
_PLAYING: list[tuple[Verb, Pattern, Handler]] = [
    (Verb.ROLL, (int,), lambda press, decision: press.decide(decision, Roll())),
    (Verb.MOVE, (int, int), lambda press, decision, plane: press.decide(decision, Choose(plane))),
    (Verb.LEAVE, (), _change(lobby.leave)),
    (Verb.MULTIPLIER, (int,), _change(lobby.choose_multiplier, "multiplier")),
    (Verb.OFFER, (int, Item), Press.offer),
    (Verb.AIM, (int, int), lambda press, decision, plane: press.offer(decision, Item.MISSILE, plane)),
    (Verb.BUY, (int, Item), Press.buy),
    (Verb.BUY, (int, Item, int), Press.buy),
    (Verb.DECLINE, (), Press.decline),
    (Verb.AUTOPILOT, (Autopilot,), Press.hand_over),
    (Verb.AUTOPILOT, (Autopilot, "confirmed"), partial(Press.hand_over, confirmed=True)),
    (Verb.BACK, (), _change(controls.come_back)),
    (Verb.AUTO_ROLL, (), _change(controls.switch_auto_roll)),
    (Verb.PAUSE, (), _change(controls.pause_auto_roll)),
]


def add_routes(router: Router, publisher: Publisher) -> None:
    """A table's buttons are never limited, and a game under way goes on whatever is switched off."""

    async def handle(verb: Verb, action: Handler, request: Request, table: int, *arguments: object) -> None:
        await Press(publisher, request, table).handle(verb, action, *arguments)

    for gate, routes in ((Gate.OPEN, _PLAYING), (Gate.FLYING, _SEATING)):
        for verb, rest, action in routes:
            router.add((FLY, int, verb, *rest), partial(handle, verb, action), Policy(gate, Cost.FREE))
