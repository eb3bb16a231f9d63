"""What each button and menu of a table does."""

import logging
from contextlib import suppress
from functools import partial

from bot.economy import ledger
from bot.games.flying import Action, Choose, Item, Pilot, Roll, Use, missile_strikes
from bot.tables import controls, lobby, postings
from bot.tables.model import Autopilot, Phase
from bot.tables.postings import Snapshot
from bot.tables.refusals import RefusedError, Why
from bot.tables.service import Edit
from cogs.core.bot import member_language, visitor
from cogs.core.calls import FAILURES, timed
from cogs.core.responder import Answer
from cogs.flying import refusals, replays
from cogs.flying.delivery.publisher import Publisher
from cogs.flying.ids import Click, Verb
from cogs.flying.openings import check_can_open, check_can_sit
from cogs.flying.views import prompts, rules
from cogs.flying.views.message import version_of
from cogs.flying.views.words import ITEMS

_log = logging.getLogger(__name__)


class Press:
    """One member's click, or a command that stands for one."""

    def __init__(self, publisher: Publisher, answer: Answer, click: Click) -> None:
        self._publisher = publisher
        self._answer = answer
        self._click = click
        self._bot = answer.interaction.client
        self._visitor = visitor(answer.interaction)
        self._language = member_language(answer.interaction)
        message = answer.interaction.message
        self._on_the_board = message is not None and not message.flags.ephemeral

    async def handle(self) -> None:
        subject = f"server={self._visitor.server} table={self._click.table_id} action={self._click.verb}"
        self._answer.interaction.extras["subject"] = subject
        _log.debug("%s", subject)
        try:
            await self._route()
        except RefusedError as refusal:
            snapshot = None if refusal.why is Why.NO_SUCH_TABLE else await self._snapshot()
            await self._answer.tell(refusals.explain(self._language, refusal, snapshot))
            if snapshot:
                await self._catch_up(snapshot)

    async def _route(self) -> None:
        _ = self._language
        if self._click.verb in (Verb.JOIN, Verb.TEAM, Verb.READY, Verb.COMPUTER):
            await check_can_sit(self._answer.interaction)
        match self._click.verb, self._click.arguments:
            case Verb.JOIN, ():
                await self._change(lobby.join, enrol=True)
            case Verb.TEAM, (int(team),):
                await self._change(partial(lobby.join, team=team), enrol=True)
            case Verb.LEAVE, ():
                await self._change(lobby.leave)
            case Verb.READY, (int(terms),):
                await self._ready(terms)
            case Verb.MULTIPLIER, (int(multiplier),):
                await self._change(partial(lobby.choose_multiplier, multiplier=multiplier))
            case Verb.COMPUTER, ("add", str(pilot), int(team)):
                await self._change(partial(lobby.add_computer, pilot=Pilot(pilot), team=team))
            case Verb.COMPUTER, ("remove", str(pilot), int(team)):
                await self._change(partial(lobby.remove_computer, pilot=Pilot(pilot), team=team))
            case Verb.ROLL, (int(decision),):
                await self._decide(decision, Roll())
            case Verb.MOVE, (int(decision), int(plane)):
                await self._decide(decision, Choose(plane))
            case Verb.OFFER, (int(decision), str(item)):
                await self._offer(decision, Item(item))
            case Verb.AIM, (int(decision), int(plane)):
                await self._offer(decision, Item.MISSILE, plane)
            case Verb.BUY, (int(decision), str(item)):
                await self._buy(decision, Use(Item(item)))
            case Verb.BUY, (int(decision), str(item), int(plane)):
                await self._buy(decision, Use(Item(item), plane))
            case Verb.DECLINE, ():
                await self._say(_("All right, nothing has changed."))
            case Verb.AUTOPILOT, (str(kind), *confirmed):
                await self._hand_over(Autopilot(kind), confirmed=bool(confirmed))
            case Verb.BACK, ():
                await self._change(controls.come_back)
            case Verb.AUTO_ROLL, ():
                await self._change(controls.switch_auto_roll)
            case Verb.PAUSE, ():
                await self._change(controls.pause_auto_roll)
            case Verb.REMATCH, ():
                await self._rematch()
            case Verb.REPLAY, ():
                await replays.send(self._answer, await self._snapshot())
            case Verb.RULES, (str(topic),):
                page = await rules.page(_, topic)
                await self._answer.edit(view=page.view, attachments=page.files())
            case _:
                raise RefusedError(Why.NO_SUCH_TABLE)

    async def _change(self, edit: Edit, *, enrol: bool = False) -> None:
        await self._bot.tables.change(self._click.table_id, self._visitor, edit, enrol=enrol)
        await self._show()

    async def _ready(self, terms: int) -> None:
        _, edit = self._language, partial(lobby.ready, terms_version=terms)
        table = await self._bot.tables.change(self._click.table_id, self._visitor, edit)
        await self._show()
        if lobby.can_start(table):
            await self._answer.tell(
                _("Everyone is ready, but someone cannot put up the stake. The lobby says who.")
            )

    async def _decide(self, decision: int, action: Action) -> None:
        await self._bot.tables.decide(self._click.table_id, self._visitor, decision, action)
        await self._show()

    async def _offer(self, decision: int, item: Item, plane: int | None = None) -> None:
        await self._bot.tables.decide(self._click.table_id, self._visitor, decision, item)
        snapshot = await self._snapshot()
        game, buyer = snapshot.table.started_game, snapshot.table.seat_in_turn.account
        if game.decision != decision or buyer is None:
            raise RefusedError(Why.STALE)
        strike = next((strike for strike in missile_strikes(game.state) if strike.plane == plane), None)
        if item is Item.MISSILE and strike is None:
            await self._ask(prompts.aiming(self._language, snapshot))
        else:
            balance = await ledger.balance(self._bot.database.by_key, buyer)
            await self._ask(prompts.purchase(self._language, snapshot, item, balance.free, strike))
        await self._catch_up(snapshot)

    async def _buy(self, decision: int, use: Use) -> None:
        _ = self._language
        await self._bot.tables.decide(self._click.table_id, self._visitor, decision, use)
        await self._confirm(_("{item} used. Back to the board!", item=_(ITEMS[use.item])))
        await self._show()

    async def _hand_over(self, kind: Autopilot, *, confirmed: bool) -> None:
        _ = self._language
        edit = partial(controls.hand_over, kind=kind, confirmed=confirmed)
        try:
            table = await self._bot.tables.change(self._click.table_id, self._visitor, edit)
        except RefusedError as refusal:
            if refusal.why is not Why.LAST_TO_LEAVE:
                raise
            await self._ask(prompts.last_to_leave(_, self._click.table_id, kind))
            return
        if not self._on_the_board:
            outcomes = {
                Phase.PLAYING: _("Autopilot has your seat."),
                Phase.FINISHED: _("The computer has finished the game."),
            }
            await self._confirm(outcomes.get(table.phase, _("You have left the table.")))
        await self._show()

    async def _rematch(self) -> None:
        settings = await check_can_open(self._answer.interaction)
        table = await self._bot.tables.rematch(self._click.table_id, self._visitor, settings)
        await self._answer.defer()
        await self._publisher.show(table.id)

    async def _ask(self, prompt: prompts.Prompt) -> None:
        await self._say(prompt.question, view=prompt.view)

    async def _confirm(self, text: str) -> None:
        """What is done is done: if this is not heard, the board must still show it."""
        with suppress(*FAILURES):
            await timed(self._say(text))

    async def _say(self, text: str, **message: object) -> None:
        """Privately, and in place of the question if this click answers one."""
        if self._answer.clicked and not self._on_the_board:
            await self._answer.edit(content=text, **{"view": None, **message})
        else:
            await self._answer.tell(text, **message)

    async def _snapshot(self) -> Snapshot:
        return await postings.snapshot(self._bot.database.by_key, self._click.table_id, self._visitor.server)

    async def _show(self) -> None:
        await self._publisher.show(self._click.table_id, self._answer if self._on_the_board else None)

    async def _catch_up(self, snapshot: Snapshot) -> None:
        """After a click that moved nothing: redraw a board that lags, or clear away one left behind."""
        clicked = self._answer.interaction.message if self._on_the_board else None
        is_left_behind = clicked and clicked.id != snapshot.posting.message
        if self._publisher.is_showing(self._click.table_id) and not is_left_behind:
            return
        if snapshot.lags or is_left_behind:
            await self._show()
        elif clicked and version_of(clicked) != snapshot.table.version:
            # Mostly a slow phone. But an edit may have landed late, or the database be an older backup.
            await self._publisher.show(self._click.table_id, redraw=True)
