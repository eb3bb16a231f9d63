"""The message of a table that is over: the payout and the dice, or why it closed."""

from discord import ButtonStyle

from bot.tables.model import Closure, Table
from bot.tables.snapshots import Snapshot
from bot.tables.storage.results import FinishedGame
from bot.text.languages import N_, Language
from cogs.core.content import Part, action_row, button, separator, text_display
from cogs.flying.ids import FLY, Verb
from cogs.flying.views import narration
from cogs.flying.views.words import SWATCHES, Names, heading

_CLOSURES = {
    Closure.IDLE: N_("This lobby closed after 15 idle minutes."),
    Closure.EMPTY: N_("This lobby closed when its last player left."),
    Closure.MODERATOR: N_("A moderator ended this table."),
    Closure.UNREACHABLE: N_("This table was cancelled, because I could no longer post here."),
}


def closed_parts(_: Language, table: Table) -> list[Part]:
    assert table.closure is not None
    lines = [heading(_, table), _(_CLOSURES[table.closure])]
    if table.game and table.stake:
        lines.append(_("Holds and item payments have been returned."))
    if table.game:
        lines.append("-# " + _("Dice secret: `{secret}`", secret=table.game.secret))
    lines.append("-# " + _("`/flying new` opens another."))
    return [text_display("\n".join(lines))]


def result_parts(_: Language, snapshot: Snapshot) -> list[Part]:
    """The first part goes above the board, and the rest below."""
    table, names = snapshot.table, Names(_, snapshot)
    game = table.started_game
    winners = [names.text(colour) for colour in game.state.winners]
    if len(winners) == 1:
        title = _("{name} wins!", name=winners[0])
    else:
        title = _("{names} win!", names=_.listing(winners))
    title, payout = f"🏆 {title}", _payout(_, FinishedGame.of(table), names)
    if snapshot.is_reversed:
        title = f"~~{title}~~"
        notice = _("**A moderator has reversed this game.** It no longer counts, and nor does any payout.")
        payout = [f"↩️ {notice}"]
    return [
        text_display(f"{heading(_, table)}\n## {title}"),
        text_display(narration.log_line(_, names, game.log[-1])),
        separator(),
        text_display("\n".join(payout)),
        separator(),
        text_display("\n".join(f"-# {line}" for line in _dice(_, table, names))),
        action_row(
            button(_("Rematch"), FLY, table.id, Verb.REMATCH, style=ButtonStyle.primary, emoji="🔁"),
            button(_("Replay"), FLY, table.id, Verb.REPLAY, emoji="🎞️"),
        ),
    ]


def _payout(_: Language, game: FinishedGame, names: Names) -> list[str]:
    table, seats = game.table, game.table.seats
    if not table.stake:
        return [_("Friendly: no beans change hands.")]
    lines = [_("**Payout in beans**\n-# planes left × stake × loser's multiplier × winner's multiplier")]
    for payment in game.payments:
        loser, winner = game.results[payment.loser].standing, game.results[payment.winner].standing
        factors = (loser.planes_left, table.stake, loser.multiplier, winner.multiplier)
        lines.append(
            _(
                "{loser} pays {winner}: {arithmetic} = **{beans}**",
                loser=names.text(seats[payment.loser]),
                winner=names.text(seats[payment.winner]),
                arithmetic=" × ".join(map(_.number, factors)),
                beans=payment.beans,
            )
        )
    totals = [
        f"{SWATCHES[result.seat.colour]} {names.text(result.seat)} **{_.signed(result.beans)}**"
        for result in sorted(game.results, key=lambda result: -result.beans)
    ]
    return [*lines, "", *totals]


def _dice(_: Language, table: Table, names: Names) -> list[str]:
    game = table.started_game
    return [
        _("Dice rolled, by face from 1 to 6:"),
        *(f"{names.text(seat)}: {' · '.join(map(str, seat.faces))}" for seat in table.seats),
        _("Dice commitment: `{digest}`", digest=game.commitment),
        _("Dice secret: `{secret}`", secret=game.secret),
    ]
