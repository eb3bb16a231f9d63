"""Private questions: buying an item, aiming a missile, and leaving a game to the computer."""

from discord import ButtonStyle

from bot.games.flying import Item, Strike, flare_targets, item_price, missile_strikes
from bot.tables.model import Autopilot
from bot.tables.snapshots import Snapshot
from bot.text.languages import Language
from cogs.core.content import Content, button, row
from cogs.flying.ids import FLY, Verb
from cogs.flying.views.words import ITEM_EFFECTS, ITEM_EMOJI, ITEMS, Names, beans


def aiming(_: Language, snapshot: Snapshot) -> Content:
    table, names = snapshot.table, Names(_, snapshot)
    game = table.started_game
    choices = [
        button(
            _(
                "{plane} · Hit plane {victim} of {name}",
                plane=strike.plane + 1,
                victim=strike.victim.plane + 1,
                name=names.label(strike.victim.colour),
            ),
            FLY,
            table.id,
            Verb.AIM,
            game.decision,
            strike.plane,
            style=ButtonStyle.primary,
        )
        for strike in missile_strikes(game.state)
    ]
    question = f"{ITEM_EMOJI[Item.MISSILE]} {_('Which of your planes fires the missile?')}"
    return Content(question, row(*choices, button(_("Cancel"), FLY, table.id, Verb.DECLINE)))


def purchase(_: Language, snapshot: Snapshot, item: Item, free_beans: int, strike: Strike | None) -> Content:
    table, names = snapshot.table, Names(_, snapshot)
    game, price = table.started_game, item_price(item, table.stake)
    lines = [f"{ITEM_EMOJI[item]} **{_(ITEMS[item])}**", _(ITEM_EFFECTS[item])]
    if strike:
        lines.append(
            _(
                "Your plane {plane} would send plane {victim} of {name} home.",
                plane=strike.plane + 1,
                victim=strike.victim.plane + 1,
                name=names.text(strike.victim.colour),
            )
        )
    elif item is Item.FLARE:
        lines.append(
            _("It would dazzle {names}.", names=_.listing([names.text(c) for c in flare_targets(game.state)]))
        )
    if price:
        question = _(
            "Buy it for **{price}**? You have {balance} to spend.",
            price=beans(_, price),
            balance=beans(_, free_beans),
        )
    else:
        question = _(
            "Use it? It is free at a friendly table, so you keep your {balance}.",
            balance=beans(_, free_beans),
        )
    plane = [strike.plane] if strike else []
    return yes_or_no(_, "\n".join([*lines, question]), table.id, Verb.BUY, game.decision, item, *plane)


def which_to_quit(_: Language, snapshots: list[Snapshot]) -> Content:
    choices = [
        button(
            f"#{snapshot.table.id} · {_.listing(list(map(Names(_, snapshot).label, snapshot.table.seats)))}",
            FLY,
            snapshot.table.id,
            Verb.AUTOPILOT,
            Autopilot.QUIT,
            style=ButtonStyle.danger,
        )
        for snapshot in snapshots[:20]
    ]
    return Content(
        _("Which table do you want to quit?"), row(*choices, button(_("Cancel"), FLY, 0, Verb.DECLINE))
    )


def yes_or_no(_: Language, question: str, table_id: int, verb: Verb, *arguments: object) -> Content:
    yes = button(_("Yes"), FLY, table_id, verb, *arguments, style=ButtonStyle.success)
    return Content(question, row(yes, button(_("No"), FLY, table_id, Verb.DECLINE)))
