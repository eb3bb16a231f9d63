"""A night's one live message, and the full standings that anyone can ask for."""

from collections.abc import Iterable
from itertools import pairwise

from discord import ButtonStyle

from bot.db.paging import Page
from bot.economy.ratings import GAMES_A_DAY
from bot.nights import scoring
from bot.nights.model import MOST_PLAYERS, Cancellation, Night, NightGame, Stage, Status
from bot.nights.rows import Snapshot
from bot.nights.scoring import Standing
from bot.text.beans import beans
from bot.text.languages import N_, Language
from bot.text.quoting import plain
from cogs.core.content import (
    Attachment,
    Content,
    Part,
    action_row,
    button,
    card,
    container,
    countdown,
    gallery,
    message_link,
    page_buttons,
    page_footer,
    separator,
    text_display,
)
from cogs.flying import options
from cogs.flying.views.words import short_name
from cogs.nights.ids import NIGHT, Verb

_STANDINGS_ON_A_PAGE = 16
_TABLES_WITH_NAMES = 4
_SIGN_UP_LENGTH, _LIST_LENGTH = 2400, 300
_TIES = N_("Ties go to more wins, then to stronger opponents.")
_CANCELLATIONS = {
    Cancellation.ORGANISER: N_("This game night was cancelled."),
    Cancellation.NEVER_STARTED: N_("This game night did not start in time, so it was cancelled."),
    Cancellation.UNREACHABLE: N_("This game night was cancelled, because I could no longer post here."),
}


def name_of(_: Language, seen: Snapshot, account: int) -> str:
    return plain(short_name(_, seen.members.get(account)))


def points_text(_: Language, points: int) -> str:
    return _.plural("{n} point", "{n} points", points)


def live_message(seen: Snapshot, now: float, podium: Attachment | None) -> Content:
    _, night = seen.language, seen.night
    heading = _("**🌙 Game night** · organised by {name}", name=name_of(_, seen, night.organiser))
    if night.cancellation:
        lines = [heading, _(_CANCELLATIONS[night.cancellation]), *_prize_lines(_, seen)]
        return card(container(text_display("\n".join(lines))))
    standings = button(_("Standings"), NIGHT, night.id, Verb.STANDINGS)
    if night.stage is Stage.OVER:
        title = "### " + _.plural(
            "Final standings, after {n} round", "Final standings, after {n} rounds", night.round
        )
        picture = gallery(podium, _("The podium of the places listed below.")) if podium else ""
        ending = "\n".join([*_top_standings(_, seen), *_prize_lines(_, seen)])
        return card(f"{heading}\n{title}", picture, ending, [standings], files=(podium,) if podium else ())
    people = _top_standings(_, seen) if night.round else [_signed_up(_, seen)]
    controls = button(_("Organiser"), NIGHT, night.id, Verb.CONTROLS)
    return card(
        container(
            text_display("\n".join([heading, *_terms(_, night)])),
            separator(),
            text_display("\n".join([*status(_, seen, now), *_tables(_, seen)])),
            text_display("\n".join([*people, *_not_seated(_, seen)])),
            action_row(*_entry_buttons(_, night), *([] if night.round else [controls])),
            *([action_row(standings, controls)] if night.round else []),
        )
    )


def status(_: Language, seen: Snapshot, now: float) -> list[str]:
    night, lapses = seen.night, countdown(seen.night.lapses)
    numbers = {"round": night.round + night.is_between_rounds, "rounds": night.plan.rounds}
    if night.stage is Stage.ROUND:
        paused = ["⏸️ " + _("Paused: the next round waits for the organiser.")] * night.is_paused
        return ["### " + _("Round {round} of {rounds}", **numbers), *paused]
    ends = "-# " + _("The night ends {when} if that round has not started.", when=lapses)
    lacking = night.players_needed - len(seen.having(Status.IN))
    needs = [_.plural("Needs {n} more player.", "Needs {n} more players.", lacking)] if lacking > 0 else []
    if night.is_paused:
        return ["### ⏸️ " + _("Paused before round {round} of {rounds}", **numbers), *needs, ends]
    if night.starts is None:
        return ["### " + _("Round 1 starts when the organiser says"), *needs, ends]
    if night.is_overdue(now):
        return ["### " + _("Round {round} of {rounds} is waiting for players", **numbers), *needs, ends]
    title = "### " + _("Round {round} of {rounds} starts {when}", **numbers, when=countdown(night.starts))
    return [title, *([] if night.round else [f"<t:{round(night.starts)}:F>"]), *needs]


def standings_page(_: Language, seen: Snapshot, asker: int, wanted: int | None, now: float) -> Content:
    """With no page wanted, it is the asker's own."""
    night, ranked = seen.night, [standing.account for standing in seen.standings]
    if night.cancellation:
        return card(_(_CANCELLATIONS[night.cancellation]))
    own_page = 1 + ranked.index(asker) // _STANDINGS_ON_A_PAGE if asker in ranked else 1
    page = Page.nearest(wanted or own_page, len(ranked), _STANDINGS_ON_A_PAGE)
    lines = [] if night.stage is Stage.OVER else status(_, seen, now)[:1]
    if game := seen.open_game_of(asker):
        lines.append(_("Your table is in {channel}.", channel=f"<#{game.channel}>"))
    for standing in seen.standings[page.offset : page.offset + page.size]:
        wins = _.plural("{n} win", "{n} wins", standing.wins)
        parts = [_standing_line(_, seen, standing), wins]
        if any(_is_told_apart_by_opponents(standing, other) for other in seen.standings):
            parts.append(_("opponents {points}", points=_.number(float(standing.opposition))))
        lines.append(" · ".join(parts) + " 👈" * (standing.account == asker))
    link = message_link(night.server, night.channel, seen.posting.message)
    lines += [*page_footer(_, page), f"-# {_scoring(_)}", _("[Go to the game night]({link})", link=link)]
    is_out = night.has_rounds_to_come and asker not in seen.having(Status.IN)
    buttons = page_buttons(_, page, NIGHT, night.id, Verb.STANDINGS) + _entry_buttons(_, night)[:is_out]
    return card("\n".join(lines), buttons)


def _is_told_apart_by_opponents(one: Standing, other: Standing) -> bool:
    return (one.points, one.wins) == (other.points, other.wins) and one.rank != other.rank


def _entry_buttons(_: Language, night: Night) -> list[Part]:
    is_late = not night.has_rounds_to_come
    return [
        button(_("Join"), NIGHT, night.id, Verb.JOIN, style=ButtonStyle.primary, disabled=is_late),
        button(_("Leave"), NIGHT, night.id, Verb.LEAVE, disabled=is_late),
    ]


def _terms(_: Language, night: Night) -> list[str]:
    plan, terms = night.plan, night.plan.terms
    parts = [_.plural("{n} round", "{n} rounds", plan.rounds), options.words(_, "stake", terms.stake)]
    if plan.prize:
        parts.append("🎁 " + _("Prize: **{beans}**", beans=beans(_, plan.prize)))
    if night.round:
        return ["-# " + " · ".join([options.rules_name(_, terms), *parts[1:]])]
    return [
        options.rules_line(_, terms),
        " · ".join(parts),
        "-# " + _("The games are rated, up to {most} a day against the same opponent.", most=GAMES_A_DAY),
        f"-# {_scoring(_)}",
    ]


def _scoring(_: Language) -> str:
    four, three, two = ("/".join(map(str, scoring.points_by_place(size))) for size in (4, 3, 2))
    points = _(
        "Points by place: {four} at a table of four, {three} of three, {two} of two.",
        four=four,
        three=three,
        two=two,
    )
    return f"{points} {_(_TIES)}"


def _tables(_: Language, seen: Snapshot) -> list[str]:
    playing = seen.still_playing

    def line(game: NightGame) -> str:
        has_thread = game.channel != seen.night.channel
        place = f"<#{game.channel}>" if has_thread else _("Table {table}", table=str(game.table_id))
        names = _.listing([name_of(_, seen, account) for account in game.accounts])
        return f"{place} · {names}" if len(playing) <= _TABLES_WITH_NAMES else place

    if not playing:
        return []
    count = _("Tables still playing: {count} of {all}", count=len(playing), all=len(seen.this_round))
    return [count, ("\n" if len(playing) <= _TABLES_WITH_NAMES else " · ").join(map(line, playing))]


def _signed_up(_: Language, seen: Snapshot) -> str:
    players = seen.having(Status.IN)
    title = _("**Players: {count}** of at most {most}", count=len(players), most=MOST_PLAYERS)
    return f"{title}\n{_names(_, seen, players, _SIGN_UP_LENGTH)}".strip()


def _top_standings(_: Language, seen: Snapshot) -> list[str]:
    if not any(standing.games for standing in seen.standings):
        return ["-# " + _("No game has been scored yet.")]
    lines = [_standing_line(_, seen, standing) for standing in seen.standings[:_STANDINGS_ON_A_PAGE]]
    if (more := len(seen.standings) - _STANDINGS_ON_A_PAGE) > 0:
        lines.append("-# " + _("and {count} more", count=more))
    if any(
        one.points == other.points and one.rank != other.rank for one, other in pairwise(seen.standings[:4])
    ):
        lines.append("-# " + _(_TIES))
    if void := sum(not game.is_open and not scoring.points_in(game) for game in seen.games):
        lines.append(
            "-# "
            + _("Games that a moderator has ended or reversed, which score nothing: {count}.", count=void)
        )
    return lines


def _standing_line(_: Language, seen: Snapshot, standing: Standing) -> str:
    # The rank is bold, or Discord would take the lines for a list and renumber the ties.
    line = f"**{standing.rank}.** {name_of(_, seen, standing.account)} · {points_text(_, standing.points)}"
    status = seen.entrants[standing.account].status
    if status is Status.REMOVED:
        return f"{line} · " + _("removed")
    return f"{line} · " + _("has left") if status is Status.LEFT and seen.night.has_rounds_to_come else line


def _not_seated(_: Language, seen: Snapshot) -> list[str]:
    reasons = {
        Status.ABSENT: N_("💤 Absent, and out until they press Join: {names}"),
        Status.CANNOT_STAKE: N_("⚠️ Unable to put up the stake, and out until they press Join: {names}"),
    }
    return [
        _(words, names=_names(_, seen, accounts, _LIST_LENGTH))
        for reason, words in reasons.items()
        if (accounts := seen.having(reason)) and seen.night.has_rounds_to_come
    ]


def _prize_lines(_: Language, seen: Snapshot) -> list[str]:
    winners = [entrant.account for entrant in seen.entrants.values() if entrant.prize]
    if not winners:
        return ["🎁 " + _("The prize has been returned.")] * bool(seen.night.plan.prize)
    prize, names = beans(_, seen.night.plan.prize), _names(_, seen, winners, _LIST_LENGTH)
    if len(winners) > 1:
        return ["🎁 " + _("{names} share the prize of {beans}.", names=names, beans=prize)]
    return ["🎁 " + _("{name} wins the prize of {beans}.", name=names, beans=prize)]


def _names(_: Language, seen: Snapshot, accounts: Iterable[int], length: int) -> str:
    names = [name_of(_, seen, account) for account in accounts]
    count = len(names)
    while len(" · ".join(names)) > length:
        names.pop()
    more = [_("and {count} more", count=count - len(names))] * (len(names) < count)
    return " · ".join([*names, *more])
