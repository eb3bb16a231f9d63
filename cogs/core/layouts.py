"""Plain messages of text and buttons, whose buttons carry all that they need in their ids."""

import re
from typing import Any, ClassVar, Self

import discord
from discord import ui

from bot.db.paging import Page
from bot.text.languages import Language
from cogs.core.bot import Bot, Interaction
from cogs.core.responder import Answer, in_time, unwatched


class CardButton(ui.Button[Any]):
    """A button that works after a restart. A subclass gives the pattern of its ids, and `pressed`."""

    template: ClassVar[re.Pattern[str]]

    def __init_subclass__(cls, template: str) -> None:
        cls.template = re.compile(template)

    def __init__(
        self,
        custom_id: str,
        label: str | None = None,
        style: discord.ButtonStyle = discord.ButtonStyle.secondary,
        *,
        disabled: bool = False,
    ) -> None:
        super().__init__(custom_id=custom_id, label=label, style=style, disabled=disabled)

    @classmethod
    def for_pages(cls, _: Language, prefix: str, page: Page) -> list[Self]:
        """Previous and Next, with ids that end in the page's number. One page needs neither."""
        if page.last == 1:
            return []
        return [
            cls(f"{prefix}:{page.number - 1}", _("Previous"), disabled=page.number == 1),
            cls(f"{prefix}:{page.number + 1}", _("Next"), disabled=page.number == page.last),
        ]

    async def pressed(self, answer: Answer, fields: re.Match[str]) -> None:
        raise NotImplementedError


def listen(bot: Bot, *kinds: type[CardButton]) -> None:
    """Route these buttons by id: discord.py drops a click in silence if its button has left the message."""

    async def on_interaction(interaction: Interaction) -> None:
        for kind in kinds:
            if fields := kind.template.fullmatch(interaction.custom_id or ""):
                async with in_time(interaction, private=True) as answer:
                    await kind(fields.string).pressed(answer, fields)

    bot.add_listener(on_interaction)


def card(*parts: str | ui.Item[Any], buttons: list[Any] | None = None) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    for part in parts:
        view.add_item(ui.TextDisplay(part) if isinstance(part, str) else part)
    if buttons:
        view.add_item(ui.ActionRow(*buttons))
    return unwatched(view)


def page_footer(_: Language, page: Page) -> list[str]:
    """The last line of a list that has more than one page."""
    return ["-# " + _("Page {page} of {pages}", page=page.number, pages=page.last)] if page.last > 1 else []
