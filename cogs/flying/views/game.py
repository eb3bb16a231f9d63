"""The message of a game in play: seats, board, log, whose turn it is, and the buttons."""

from functools import partial
from typing import Any

from discord import ButtonStyle

from bot.games.flying import Item, Move, distinct_moves, why_not_for_sale
from bot.tables.model import Autopilot, Seat, Table
from bot.tables.snapshots import Snapshot
from bot.text.languages import N_, Language
from cogs.core.content import Part, action_row, button, countdown, separator, text_display
from cogs.flying.ids import FLY, Verb
from cogs.flying.views import narration
from cogs.flying.views.words import ENDINGS, ITEM_EMOJI, ITEMS, SWATCHES, Names, heading, team_name
from renderers.flying import SHAPES

_AUTOPILOTS = {
    Autopilot.MANUAL: N_("on autopilot"),
    Autopilot.TIMED_OUT: N_("timed out"),
    Autopilot.QUIT: N_("quit"),
}


def game_parts(_: Language, snapshot: Snapshot) -> list[Part]:
    """The first part goes above the board, and the rest below."""
    table, names = snapshot.table, Names(_, snapshot)
    game = table.started_game
    seats = [_seat_line(_, table, names, seat) for seat in table.seats]
    terms = [_("Stake {stake}", stake=table.stake) if table.stake else _("Friendly")]
    if table.terms.mode.has_teams:
        terms.append(_(ENDINGS[table.terms.ending]))
    terms.append(_("Dice commitment: `{digest}`", digest=game.commitment))
    log = [narration.log_line(_, names, turn) for turn in game.log]
    rows = [_decision_buttons(_, table, names), _item_bar(_, table), _control_buttons(_, table)]
    return [
        text_display("\n".join([heading(_, table), "-# " + " · ".join(terms), *seats])),
        *([text_display("\n".join(log)), separator()] if log else []),
        text_display(_prompt(_, table, names)),
        *(action_row(*row) for row in rows if row),
    ]


def _seat_line(_: Language, table: Table, names: Names, seat: Seat) -> str:
    state, planes = table.started_game.state, table.terms.planes
    status = state.statuses[seat.colour]
    multiplier = f" ×{seat.multiplier}" if table.stake else ""
    parts = [f"{SWATCHES[seat.colour]} **{names.text(seat)}**{multiplier}"]
    if table.terms.mode.has_teams:
        parts.append(team_name(_, seat.team))
    parts.append(f"🏁 {planes - state.planes_left(seat.colour)}/{planes}")
    if status.radar:
        parts.append(f"{ITEM_EMOJI[Item.RADAR]} " + _("radar on"))
    if status.dazzled:
        parts.append(f"{ITEM_EMOJI[Item.FLARE]} " + _("dazzled"))
    if seat.autopilot:
        parts.append("🤖 " + _(_AUTOPILOTS[seat.autopilot]))
    elif seat.auto_roll:
        parts.append(_("auto-roll paused") if seat.roll_paused else _("auto-roll"))
    return " · ".join(parts)


def _prompt(_: Language, table: Table, names: Names) -> str:
    assert table.clock is not None
    game, when = table.started_game, countdown(table.clock.deadline)
    if not table.still_playing:
        return "💤 " + _(
            "Nobody is playing. The computer finishes this game {when}, unless someone comes back.", when=when
        )
    state, name = game.state, names.text(game.state.turn)
    if state.roll is not None and game.die:
        call = _("{name} rolled 🎲 {roll}. Which plane?", name=name, roll=narration.roll_text(game.die))
    elif (perched := state.statuses[state.turn].perched) is not None:
        call = _("{name} to roll for perched plane {plane}", name=name, plane=perched + 1)
    elif not state.turn_is_fresh and game.log[-1].throws:
        call = _("{name} got a 6 and rolls again", name=name)
    else:
        call = _("{name} to roll", name=name)
    return f"### {SWATCHES[state.turn]} {call}\n-# " + _("Autopilot takes over {when}.", when=when)


def _decision_buttons(_: Language, table: Table, names: Names) -> list[Part]:
    game = table.started_game
    colour = game.state.turn
    if not table.still_playing:
        return []
    if game.state.roll is None:
        label = f"{_('Roll')} {SHAPES[colour]}"
        return [_decision_button(table, Verb.ROLL, label, style=ButtonStyle.primary, emoji="🎲")]
    choice = partial(_decision_button, table, Verb.MOVE)
    return [
        choice(narration.move_label(_, names, colour, move), move.plane, style=_style(move))
        for move in distinct_moves(game.state)
    ]


def _decision_button(table: Table, verb: Verb, label: str, *choice: object, **looks: Any) -> Part:
    return button(label, FLY, table.id, verb, table.started_game.decision, *choice, **looks)


def _style(move: Move) -> ButtonStyle:
    if move.crashed:
        return ButtonStyle.danger
    return ButtonStyle.success if move.casualties or move.arrived else ButtonStyle.primary


def _item_bar(_: Language, table: Table) -> list[Part]:
    """It stays, greyed out, between chances to buy, so that Roll does not move under a thumb."""
    game = table.started_game
    if not table.terms.items or not table.still_playing:
        return []
    offer = partial(_decision_button, table, Verb.OFFER)
    return [
        offer(_(name), item, emoji=ITEM_EMOJI[item], disabled=bool(why_not_for_sale(game.state, item)))
        for item, name in ITEMS.items()
    ]


def _control_buttons(_: Language, table: Table) -> list[Part]:
    buttons = [
        button(_("Auto-roll"), FLY, table.id, Verb.AUTO_ROLL),
        button(_("Autopilot"), FLY, table.id, Verb.AUTOPILOT, Autopilot.MANUAL),
    ]
    if table.terms.items and any(seat.auto_roll for seat in table.seats):
        buttons.insert(1, button(_("Pause for an item"), FLY, table.id, Verb.PAUSE))
    if any(seat.autopilot in (Autopilot.MANUAL, Autopilot.TIMED_OUT) for seat in table.seats):
        buttons.append(button(_("I'm back"), FLY, table.id, Verb.BACK, style=ButtonStyle.success))
    return buttons
