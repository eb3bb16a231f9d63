"""The message of a table that has not started."""

from collections.abc import Mapping

from discord import ButtonStyle, SelectOption

from bot.games.flying import MULTIPLIERS, Pilot
from bot.members.eligibility import Bar
from bot.tables import lobby
from bot.tables.model import MAX_PACE, Seat, Table
from bot.tables.snapshots import Snapshot
from bot.tables.storage import stakes
from bot.text.beans import beans
from bot.text.languages import N_, Language
from cogs.core.content import (
    Part,
    action_row,
    button,
    countdown,
    custom_id,
    menu,
    separator,
    text_display,
)
from cogs.flying.ids import FLY, Verb
from cogs.flying.views.words import ENDINGS, PILOTS, Names, duration, heading, team_name

_PILOT_SKILLS = {
    Pilot.EASY: N_("Moves at random"),
    Pilot.NORMAL: N_("Looks one move ahead"),
    Pilot.ACE: N_("Plays to win"),
}


def lobby_parts(_: Language, snapshot: Snapshot, hindrances: Mapping[int, Bar | int]) -> list[Part]:
    table, names = snapshot.table, Names(_, snapshot)
    assert table.clock is not None
    expiry = _("This lobby closes {when} if nothing happens.", when=countdown(table.clock.deadline))
    buttons = [
        button(_("Join"), FLY, table.id, Verb.JOIN, style=ButtonStyle.primary),
        button(_("Leave"), FLY, table.id, Verb.LEAVE),
        button(_("Ready"), FLY, table.id, Verb.READY, table.terms_version, style=ButtonStyle.success),
    ]
    if table.terms.mode.has_teams:
        buttons += [button(team_name(_, team), FLY, table.id, Verb.TEAM, team) for team in lobby.TEAMS]
    warnings = [
        f"⚠️ {_hindrance(_, names.text(seat), hindrances[seat.account])}"
        for seat in table.seats
        if seat.account and seat.account in hindrances
    ]
    menus = [_multiplier_menu(_, table), _computer_menu(_, table)]
    return [
        text_display(f"{heading(_, table)}\n{_terms(_, table)}"),
        separator(),
        text_display("\n".join(_seat_lines(_, table, names))),
        text_display("\n".join([*warnings, *_what_is_missing(_, table, names), f"-# {expiry}"])),
        action_row(*buttons),
        *(action_row(each) for each in menus if each["options"]),
    ]


def _terms(_: Language, table: Table) -> str:
    terms = table.terms
    against_computers = len(table.accounts) == 1 < len(table.seats)
    parts = [
        _.plural("{n} plane each", "{n} planes each", terms.planes),
        _("items on") if terms.items else _("items off"),
        _("{time} a move", time=duration(_, MAX_PACE if against_computers else terms.pace)),
    ]
    if terms.mode.has_teams:
        parts.append(_(ENDINGS[terms.ending]))
    if table.stake:
        stake = _(
            "A loser pays each winner **{beans}** for every plane not home, times both their multipliers."
            " The most that you could lose is held until the end.",
            beans=beans(_, table.stake),
        )
    elif terms.stake:
        stake = _(
            "Friendly, because a computer is seated. The house plays for beans only against one person,"
            " with ace bots, items off and a stake of at most {stake}.",
            stake=terms.house_stake,
        )
    else:
        stake = _("Friendly: no beans change hands.")
    return f"{' · '.join(parts)}\n-# {stake}"


def _seat_lines(_: Language, table: Table, names: Names) -> list[str]:
    mode, free = table.terms.mode, "▫️ " + _("*free seat*")

    def line(seat: Seat) -> str:
        parts = [f"{'🤖' if seat.pilot else '✅' if seat.ready else '⏳'} **{names.text(seat)}**"]
        if table.stake:
            parts[0] += f" ×{seat.multiplier}"
        if table.stake and seat.account:
            parts.append(_("{beans} to be held", beans=beans(_, stakes.hold_for(table, seat))))
        if seat.account and seat.ready:
            parts.append(_("ready"))
        return " · ".join(parts)

    if not mode.has_teams:
        return [*map(line, table.seats), *[free] * (mode.max_players - len(table.seats))]
    lines = []
    for team in lobby.TEAMS:
        seated = [line(seat) for seat in table.seats if seat.team == team]
        lines += [f"**{team_name(_, team)}**", *seated, *[free] * (2 - len(seated))]
    return lines


def _hindrance(_: Language, name: str, why: Bar | int) -> str:
    if why is Bar.FROZEN:
        return _("{name} can play only friendly games for now, by a moderator's decision.", name=name)
    if why is Bar.TOO_NEW:
        return _("{name} has a Discord account too new to play for beans in this server.", name=name)
    return _(
        "{name} lacks {beans} for this hold. Lower a multiplier, or get beans and press Ready again.",
        name=name,
        beans=beans(_, why),
    )


def _what_is_missing(_: Language, table: Table, names: Names) -> list[str]:
    needed = table.terms.mode.min_players - len(table.seats)
    if needed > 0:
        return [_.plural("Needs {n} more player.", "Needs {n} more players.", needed)]
    if not lobby.seats_allow_a_start(table):
        return [_("Each team needs two players.")]
    unready = [names.text(seat) for seat in table.seats if not seat.ready]
    return [_("Waiting for {names} to press Ready.", names=_.listing(unready))] if unready else []


def _multiplier_menu(_: Language, table: Table) -> Part:
    options = [SelectOption(label=f"×{m}", value=str(m)) for m in MULTIPLIERS if table.stake]
    return menu(options, FLY, table.id, Verb.MULTIPLIER, placeholder=_("Choose your multiplier"))


def _computer_menu(_: Language, table: Table) -> Part:
    has_teams = table.terms.mode.has_teams

    def label(pilot: Pilot, team: int) -> str:
        return f"{_(PILOTS[pilot])} · {team_name(_, team)}" if has_teams else _(PILOTS[pilot])

    has_room = len(table.seats) < table.terms.mode.max_players
    teams = [t for t in lobby.TEAMS if sum(s.team == t for s in table.seats) < 2] if has_teams else [0]
    additions = [
        SelectOption(label=label(pilot, team), value=f"add:{pilot}:{team}", description=_(skill), emoji="➕")
        for team in teams
        for pilot, skill in _PILOT_SKILLS.items()
        if has_room
    ]
    removals = [
        SelectOption(label=_("Remove {bot}", bot=label(*bot)), value=custom_id("remove", *bot), emoji="➖")
        for bot in dict.fromkeys((seat.pilot, seat.team) for seat in table.seats if seat.pilot)
    ]
    return menu(additions + removals, FLY, table.id, Verb.COMPUTER, placeholder=_("Add or remove a computer"))
