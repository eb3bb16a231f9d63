"""The ids of buttons and menus: `fly:TABLE:VERB[:ARGUMENT…]`. Posted ones must keep working."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import discord

from bot.text.quoting import shorten
from cogs.core.bot import Interaction

_FORM = re.compile(r"fly:(\d+):(.+)")


class Verb(StrEnum):
    JOIN = "join"
    LEAVE = "leave"
    READY = "ready"
    TEAM = "team"
    MULTIPLIER = "multiplier"
    COMPUTER = "computer"
    ROLL = "roll"
    MOVE = "move"
    OFFER = "offer"
    AIM = "aim"
    BUY = "buy"
    DECLINE = "no"
    AUTOPILOT = "autopilot"
    BACK = "back"
    AUTO_ROLL = "auto-roll"
    PAUSE = "pause"
    REMATCH = "rematch"
    REPLAY = "replay"
    RULES = "rules"


@dataclass(frozen=True)
class Click:
    table_id: int
    verb: str
    arguments: tuple[int | str, ...]


def custom_id(table_id: int, verb: Verb, *arguments: object) -> str:
    return ":".join(map(str, ("fly", table_id, verb, *arguments)))


def click_of(interaction: Interaction) -> Click | None:
    """None unless it is a table's click. What is chosen in a menu follows the id's own arguments."""
    data: Mapping[str, Any] = interaction.data or {}
    match = _FORM.fullmatch(":".join([data.get("custom_id", ""), *data.get("values", ())]))
    if match is None:
        return None
    verb, *arguments = match[2].split(":")
    return Click(int(match[1]), verb, tuple(int(part) if part.isdecimal() else part for part in arguments))


def button(
    label: str,
    table_id: int,
    verb: Verb,
    *arguments: object,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    emoji: str | None = None,
    disabled: bool = False,
) -> discord.ui.Button[Any]:
    identifier = custom_id(table_id, verb, *arguments)
    return discord.ui.Button(
        label=shorten(label, 80), custom_id=identifier, style=style, emoji=emoji, disabled=disabled
    )
