import re
from pathlib import Path

import pytest
import typer
from discord import app_commands

from bot.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    broken = []
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_commands_page_lists_exactly_the_commands_that_exist(env):
    slash = [command for command in env.bot.tree.walk_commands() if isinstance(command, app_commands.Command)]
    real = {f"/{command.qualified_name}" for command in slash}
    real |= {f"wingbean {name}" for name in typer.main.get_command(app).commands}
    assert (
        set(re.findall(r"`((?:/|wingbean )[a-z -]+)`", (ROOT / "docs/commands.md").read_text("utf-8")))
        == real
    )
