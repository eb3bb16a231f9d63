"""Keeping what users typed as text."""

import re
import unicodedata

from rich.cells import cell_len, chop_cells

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]|(?<=\d)\.(?= )|:(?=//|\w+:)")
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def isolated(text: str) -> str:
    """Right-to-left text, wrapped so that it cannot reorder the words and numbers around it.

    For labels, alt text and the terminal.
    """
    text = _DIRECTION_CONTROLS.sub("", text)
    if any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in text):
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text


def plain(text: str) -> str:
    """One isolated line that Discord shows as typed: no markdown, mention, link or emoji code."""
    line = " ".join(_DIRECTION_CONTROLS.sub("", text).split())
    return isolated(_MARKUP.sub(r"\\\g<0>", line).replace("@", "@\N{ZERO WIDTH SPACE}"))


def shorten(text: str, limit: int) -> str:
    """An isolate that is cut short is closed again."""
    if len(text) <= limit:
        return text
    kept = text[: limit - 1].rstrip()
    if kept.rfind("\N{FIRST STRONG ISOLATE}") > kept.rfind("\N{POP DIRECTIONAL ISOLATE}"):
        kept = kept[:-1] + "\N{POP DIRECTIONAL ISOLATE}"
    return kept + "…"


def shorten_to_width(text: str, columns: int) -> str:
    """For where room on the screen is short. A Chinese character or an emoji takes two columns."""
    return text if cell_len(text) <= columns else chop_cells(text, columns - 1)[0].rstrip() + "…"
