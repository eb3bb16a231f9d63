"""What a message holds, and the parts that every feature builds one from."""

from collections.abc import Iterable
from dataclasses import dataclass
from io import BytesIO
from typing import Any, NamedTuple, TypeAlias

import discord
from discord import ButtonStyle, ComponentType, ui

from bot.db.paging import Page
from bot.text.languages import Language
from bot.text.quoting import shorten

NO_MENTIONS = discord.AllowedMentions.none()

Part: TypeAlias = dict[str, Any]
"""A component, as Discord is sent it. discord.py's own classes would cost a click a twentieth of its time."""

_ACTION_ROW = ComponentType.action_row.value
_BUTTON = ComponentType.button.value
_CONTAINER = ComponentType.container.value
_GALLERY = ComponentType.media_gallery.value
_MEMBER_MENU = ComponentType.user_select.value
_MENU = ComponentType.select.value
_SEPARATOR = ComponentType.separator.value
_TEXT_DISPLAY = ComponentType.text_display.value
_ROW_LENGTH = 5


class Parts(ui.LayoutView):
    """Carries a message's parts through discord.py."""

    def __init__(self, parts: list[Part], *, is_layout: bool) -> None:
        super().__init__(timeout=None)
        self._parts, self._has_layout = parts, is_layout

    def to_components(self) -> list[Part]:
        return self._parts

    def has_components_v2(self) -> bool:
        return self._has_layout

    def is_finished(self) -> bool:
        """Or discord.py would keep it, to dispatch its clicks."""
        return True


class Attachment(NamedTuple):
    name: str
    data: bytes
    description: str | None = None


@dataclass(frozen=True)
class Content:
    """Text with a row of buttons, or a layout, which has no other text."""

    text: str | None = None
    view: Parts | None = None
    files: tuple[Attachment, ...] = ()
    keeps_files: bool = False
    """An edit leaves the files that the message has."""
    pings: tuple[int, ...] = ()
    """The Discord ids of the only people whom it may notify."""

    def to_send(self) -> dict[str, Any]:
        """As arguments for discord.py. Fresh each time, because sending a file uses it up."""
        files = [discord.File(BytesIO(data), name, description=alt) for name, data, alt in self.files]
        given = {"content": self.text, "view": self.view, "files": files}
        allowed = NO_MENTIONS
        if self.pings:
            allowed = allowed.merge(discord.AllowedMentions(users=[*map(discord.Object, self.pings)]))
        return {name: value for name, value in given.items() if value} | {"allowed_mentions": allowed}

    def to_edit(self) -> dict[str, Any]:
        arguments = {"view": None} | self.to_send()
        files = arguments.pop("files", [])
        return arguments if self.keeps_files else arguments | {"attachments": files}


def custom_id(*parts: object) -> str:
    return ":".join(map(str, parts))


def button(
    label: str,
    *id_parts: object,
    style: ButtonStyle = ButtonStyle.secondary,
    emoji: str | None = None,
    disabled: bool = False,
) -> Part:
    """Its id carries all that it needs, so that it works after a restart. Posted ids must keep working."""
    part: Part = {
        "type": _BUTTON,
        "style": style.value,
        "disabled": disabled,
        "label": shorten(label, 80),
        "custom_id": custom_id(*id_parts),
    }
    if emoji:
        part["emoji"] = {"id": None, "name": emoji}
    return part


def menu(options: Iterable[discord.SelectOption], *id_parts: object, placeholder: str | None = None) -> Part:
    part = {"type": _MENU, "custom_id": custom_id(*id_parts), "options": [each.to_dict() for each in options]}
    return part | {"placeholder": placeholder} if placeholder else part


def member_menu(*id_parts: object, placeholder: str, most: int) -> Part:
    """`Request.chosen_people` reads its answer."""
    looks = {"placeholder": placeholder, "min_values": 1, "max_values": most}
    return {"type": _MEMBER_MENU, "custom_id": custom_id(*id_parts), **looks}


def action_row(*controls: Part) -> Part:
    return {"type": _ACTION_ROW, "components": list(controls)}


def text_display(text: str) -> Part:
    return {"type": _TEXT_DISPLAY, "content": text}


def separator() -> Part:
    return {"type": _SEPARATOR, "divider": True, "spacing": 1}


def container(*parts: Part, accent: int | None = None) -> Part:
    return {"type": _CONTAINER, "accent_color": accent, "spoiler": False, "components": list(parts)}


def gallery(file: Attachment, alt_text: str) -> Part:
    picture = {"media": {"url": f"attachment://{file.name}"}, "spoiler": False, "description": alt_text}
    return {"type": _GALLERY, "items": [picture]}


def row(*controls: Part) -> Parts | None:
    """What goes under a text. A sixth button starts another row, and a menu has one to itself."""
    rows: list[list[Part]] = []
    for control in controls:
        if rows and len(rows[-1]) < _ROW_LENGTH and control["type"] == rows[-1][0]["type"] == _BUTTON:
            rows[-1].append(control)
        else:
            rows.append([control])
    return Parts([action_row(*each) for each in rows], is_layout=False) if rows else None


def controls_of(message: discord.Message) -> list[Part]:
    """The buttons and menus under its text, as `row` takes them."""
    parts = (part.to_dict() for each in message.components for part in getattr(each, "children", ()))
    return [{key: value for key, value in part.items() if key != "id"} for part in parts]


def card(*parts: str | Part | list[Part], files: tuple[Attachment, ...] = ()) -> Content:
    """A layout of text, other parts, and rows of buttons."""
    laid_out = [
        part if isinstance(part, dict) else text_display(part) if isinstance(part, str) else action_row(*part)
        for part in parts
        if part
    ]
    return Content(view=Parts(laid_out, is_layout=True), files=files)


def page_buttons(_: Language, page: Page, *id_parts: object) -> list[Part]:
    """Previous and Next, with ids that end in the page's number. One page needs neither."""
    if page.last == 1:
        return []
    return [
        button(_("Previous"), *id_parts, page.number - 1, disabled=page.number == 1),
        button(_("Next"), *id_parts, page.number + 1, disabled=page.number == page.last),
    ]


def page_footer(_: Language, page: Page) -> list[str]:
    """The last line of a list that has more than one page."""
    return ["-# " + _("Page {page} of {pages}", page=page.number, pages=page.last)] if page.last > 1 else []


def countdown(moment: float) -> str:
    return f"<t:{round(moment)}:R>"


def message_link(server: int, channel: int, message: int | None) -> str:
    return f"https://discord.com/channels/{server}/{channel}/{message or ''}"


def mention_list(_: Language, users: Iterable[int]) -> str:
    return _.listing([f"<@{user}>" for user in users])


def channel_list(_: Language, channels: tuple[int, ...]) -> str:
    return _.listing([f"<#{channel}>" for channel in channels])
