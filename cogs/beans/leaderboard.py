"""`/leaderboard`: ten places in text, the asker's own, and a picture of the first ten."""

import asyncio
import re
from io import BytesIO

import discord
from discord import ui

from bot.economy import rankings
from bot.economy.rankings import Leaderboard, Ranking
from bot.members import accounts
from bot.text.languages import N_, Language
from bot.text.quoting import plain
from cogs.beans.words import signed
from cogs.core.bot import Interaction, member_language, now, visitor
from cogs.core.layouts import CardButton, card, page_footer
from cogs.core.responder import Answer
from renderers.leaderboard import Row, draw_leaderboard
from renderers.lettering import for_pictures

_TITLES = {
    Ranking.BEANS: N_("Most beans"),
    Ranking.WINS: N_("Most wins"),
    Ranking.WEEK: N_("Net winnings this week"),
}
_UNRANKED = {
    Ranking.BEANS: N_("{name} has no rank yet: `/beans balance` opens an account."),
    Ranking.WINS: N_("{name} has no rank yet: beat another member in a game from `/flying new`."),
    Ranking.WEEK: N_("{name} has no rank this week: play for beans with `/flying new`."),
}


async def leaderboard_message(
    _: Language, interaction: Interaction, ranking: Ranking, page_number: int
) -> tuple[ui.LayoutView, list[discord.File]]:
    reader, asker = interaction.client.database.reader, visitor(interaction)
    member = await accounts.find(reader, asker.server, asker.user)
    account = member.account if member else 0
    board = await rankings.leaderboard(reader, asker.server, ranking, page_number, account, now())
    parts: list[str | ui.Item[ui.LayoutView]] = [_text(_, ranking, board, asker.name)]
    files = []
    if board.places and board.page.number == 1 and interaction.app_permissions.attach_files:
        title, lettering = _(_TITLES[ranking]), for_pictures(_)
        rows = [Row(p.rank, p.name, p.score, _score(lettering, ranking, p.score)) for p in board.places]
        picture = await asyncio.to_thread(draw_leaderboard, lettering(_TITLES[ranking]), rows)
        files.append(discord.File(BytesIO(picture.data), f"leaderboard.{picture.extension}"))
        alt_text = _("{title}: a bar chart of the places listed above.", title=title)
        parts.append(ui.MediaGallery(discord.MediaGalleryItem(files[0], description=alt_text)))
    buttons = LeaderboardPage.for_pages(_, f"beans:top:{ranking}:{account}", board.page)
    return card(*parts, buttons=buttons), files


class LeaderboardPage(CardButton, template=r"beans:top:(?P<by>beans|wins|week):(?P<asker>\d+):(?P<page>\d+)"):
    async def pressed(self, answer: Answer, fields: re.Match[str]) -> None:
        """The asker turns the page for everyone. Anyone else gets a copy of their own, with their rank."""
        interaction = answer.interaction
        bot, ranking, page = interaction.client, Ranking(fields["by"]), int(fields["page"])
        member = await accounts.find(bot.database.reader, visitor(interaction).server, interaction.user.id)
        is_private = bool(interaction.message and interaction.message.flags.ephemeral)
        is_shared = not is_private and member is not None and member.account == int(fields["asker"])
        _ = await bot.server_language(interaction.guild_id) if is_shared else member_language(interaction)
        view, files = await leaderboard_message(_, interaction, ranking, page)
        if is_private or is_shared:
            await answer.edit(view=view, attachments=files)
        else:
            await answer.tell(view=view, files=files)


def _text(_: Language, ranking: Ranking, board: Leaderboard, asker: str) -> str:
    # The rank is bold, or Discord would take the lines for a list and renumber the ties.
    lines = [
        f"**{_.number(place.rank)}.** {plain(place.name)} · {_score(_, ranking, place.score)}"
        for place in board.places
    ]
    if board.own:
        own = _(
            "{name} is ranked **{rank}** of {count}, with {score}.",
            name=plain(asker),
            rank=board.own.rank,
            count=board.ranked,
            score=_score(_, ranking, board.own.score),
        )
    else:
        own = _(_UNRANKED[ranking], name=plain(asker))
    lines = lines or [_("Nobody is on this leaderboard yet.")]
    return "\n".join([f"### {_(_TITLES[ranking])}", *lines, "", own, *page_footer(_, board.page)])


def _score(_: Language, ranking: Ranking, score: int) -> str:
    if ranking is Ranking.WINS:
        return _.plural("{n} win", "{n} wins", score)
    return signed(_, score) if ranking is Ranking.WEEK else _.plural("{n} bean", "{n} beans", score)
