"""`/admin settings`: changing them, and reading them out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.members.servers import CHANNEL_LIMIT, ServerSettings
from bot.text.languages import Language, language, language_codes
from cogs.core.refusals import RefusalError

LANGUAGES = {code: language(code).name for code in language_codes()}


@dataclass(frozen=True)
class ChannelChange:
    allow: int | None
    disallow: int | None
    everywhere: bool | None


def changed(
    _: Language, old: ServerSettings, options: Mapping[str, object], channels: ChannelChange
) -> ServerSettings:
    """Options that are None stay as they were, except that a lower cap takes the default stake down too."""
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    cap = given.get("max_stake", old.max_stake)
    if given.setdefault("default_stake", min(old.default_stake, cap)) > cap:
        raise RefusalError(_("The default stake cannot be above `max_stake`, which is {cap}.", cap=cap))
    return ServerSettings.model_validate(
        {**old.model_dump(), **given, "channels": _channels(_, old.channels, channels)}
    )


def _channels(_: Language, old: tuple[int, ...], change: ChannelChange) -> list[int]:
    if change.everywhere and (change.allow or change.disallow):
        raise RefusalError(_("Choose either `all_channels` or single channels, not both."))
    if change.everywhere:
        return []
    channels = list(dict.fromkeys([*old, change.allow] if change.allow else old))
    if change.disallow:
        if change.disallow not in channels:
            raise RefusalError(
                _("That channel is not on the list. Name the ones to use with `allow_channel`.")
            )
        channels.remove(change.disallow)
    if not channels and (change.disallow or change.everywhere is False):
        raise RefusalError(
            _("That would leave no channel. Use `allow_channel`, or set `all_channels` to True.")
        )
    if len(channels) > CHANNEL_LIMIT:
        raise RefusalError(
            _("The list holds at most {most} channels. Take one off first.", most=CHANNEL_LIMIT)
        )
    return channels


def settings_text(_: Language, old: ServerSettings, new: ServerSettings) -> str:
    lines = [
        _("{setting} (changed)", setting=after) if after != before else after
        for before, after in zip(_lines(_, old), _lines(_, new), strict=True)
    ]
    hint = _("To change a setting, use `/admin settings` with its option.")
    return "\n".join(["### " + _("This server's settings"), *lines, f"-# {hint}"])


def _lines(_: Language, settings: ServerSettings) -> list[str]:
    channels = _.listing([f"<#{channel}>" for channel in settings.channels])
    days = settings.min_account_days
    return [
        _(
            "Language of shared messages: **{name}**",
            name=LANGUAGES.get(settings.language, settings.language),
        ),
        _("Starting beans: **{beans}**", beans=settings.starting_beans),
        _("Daily beans: **{beans}**", beans=settings.daily_beans),
        _("Default stake: **{beans}**", beans=settings.default_stake),
        _("Highest stake: **{beans}**", beans=settings.max_stake),
        _("Channels: {channels}", channels=channels) if settings.channels else _("Channels: **all**"),
        _("Flying Chess: **on**") if settings.flying else _("Flying Chess: **off**"),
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
