"""What a message holds, and the parts that every feature builds one from."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any, NamedTuple

import discord
from discord import ui

from bot.db.paging import Page
from bot.text.languages import Language
from bot.text.quoting import shorten

NO_MENTIONS = discord.AllowedMentions.none()


class Attachment(NamedTuple):
    name: str
    data: bytes
    description: str | None = None


@dataclass(frozen=True)
class Content:
    """Text with a row of buttons, or a layout, which has no other text."""

    text: str | None = None
    view: ui.View | ui.LayoutView | None = None
    files: tuple[Attachment, ...] = ()
    keeps_files: bool = False
    """An edit leaves the files that the message has."""

    def to_send(self) -> dict[str, Any]:
        """As arguments for discord.py. Fresh each time, because sending a file uses it up."""
        files = [discord.File(BytesIO(data), name, description=alt) for name, data, alt in self.files]
        given = {"content": self.text, "view": self.view, "files": files}
        return {name: value for name, value in given.items() if value} | {"allowed_mentions": NO_MENTIONS}

    def to_edit(self) -> dict[str, Any]:
        arguments = {"view": None} | self.to_send()
        files = arguments.pop("files", [])
        return arguments if self.keeps_files else arguments | {"attachments": files}


def custom_id(*parts: object) -> str:
    return ":".join(map(str, parts))


def button(label: str, *id_parts: object, **looks: Any) -> ui.Button[Any]:
    """Its id carries all that it needs, so that it works after a restart. Posted ids must keep working."""
    return ui.Button(label=shorten(label, 80), custom_id=custom_id(*id_parts), **looks)


def row(*buttons: ui.Item[Any]) -> ui.View | None:
    view = ui.View(timeout=None)
    for each in buttons:
        view.add_item(each)
    view.stop()  # Or discord.py would keep it, to dispatch its clicks.
    return view if buttons else None


def card(*parts: str | ui.Item[Any] | list[ui.Button[Any]], files: tuple[Attachment, ...] = ()) -> Content:
    """A layout of text, other parts, and rows of buttons."""
    view = ui.LayoutView(timeout=None)
    for part in parts:
        if isinstance(part, ui.Item):
            view.add_item(part)
        elif part:
            view.add_item(ui.TextDisplay(part) if isinstance(part, str) else ui.ActionRow(*part))
    view.stop()
    return Content(view=view, files=files)


def gallery(file: Attachment, alt_text: str) -> ui.MediaGallery[Any]:
    return ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{file.name}", description=alt_text))


def page_buttons(_: Language, page: Page, *id_parts: object) -> list[ui.Button[Any]]:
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


def channel_list(_: Language, channels: tuple[int, ...]) -> str:
    return _.listing([f"<#{channel}>" for channel in channels])
