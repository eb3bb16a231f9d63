"""`/admin settings`: reading them out."""

from bot.members.servers import ServerSettings
from bot.tables.terms import Terms
from bot.text.languages import N_, Language
from cogs.core.content import channel_list
from cogs.flying import options

AUTOMATIC = "auto"
LANGUAGES = {AUTOMATIC: N_("Not set: English, and each table in its maker's language"), **options.LANGUAGES}


def settings_text(_: Language, old: ServerSettings, new: ServerSettings) -> str:
    pairs = zip(_lines(_, old), _lines(_, new), strict=True)
    lines = [now if now == before else _("{setting} (changed)", setting=now) for before, now in pairs]
    hint = _("To change a setting, use `/admin settings` with its option.")
    return "\n".join(["### " + _("This server's settings"), *lines, f"-# {hint}"])


def _lines(_: Language, settings: ServerSettings) -> list[str]:
    channels, days = channel_list(_, settings.channels), settings.min_account_days
    return [
        _(
            "Language of shared messages: **{name}**",
            name=_(LANGUAGES.get(settings.language or AUTOMATIC, LANGUAGES[AUTOMATIC])),
        ),
        _("Starting beans: **{beans}**", beans=settings.starting_beans),
        _("Daily beans: **{beans}**", beans=settings.daily_beans),
        _("Default stake: **{beans}**", beans=settings.default_stake)
        if settings.usual_stake == settings.default_stake
        else _(
            "Default stake: **{beans}** ({wanted}, once the highest stake allows it)",
            beans=settings.usual_stake,
            wanted=settings.default_stake,
        ),
        _("Highest stake: **{beans}**", beans=settings.max_stake),
        _("Channels: {channels}", channels=channels) if settings.channels else _("Channels: **all**"),
        _("Flying Chess: **on**") if settings.flying else _("Flying Chess: **off**"),
        _("Rules of a new table: {rules}", rules=options.rules_line(_, Terms.usual(settings, _.code))),
        _("A thread for each game: **on**") if settings.threads else _("A thread for each game: **off**"),
        _("Game nights are opened by: **anyone**")
        if settings.open_nights
        else _("Game nights are opened by: **those who manage the server or its events**"),
        _("Sight checks: **on**") if settings.los else _("Sight checks: **off**"),
        _("Kings of War rule set: **{rules}**", rules=settings.kow_rules),
        _.plural(
            "Minimum account age for gifts and stakes: **{n} day**",
            "Minimum account age for gifts and stakes: **{n} days**",
            days,
        )
        if days
        else _("Minimum account age for gifts and stakes: **none**"),
    ]
