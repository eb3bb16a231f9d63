"""Keeping what users typed as text. Free of discord.py, so that the command line can share the wording."""

import re

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]|(?<=\d)\.(?= )|:(?=//|\w+:)")


def plain(text: str) -> str:
    """One line that Discord shows as typed: no markdown, mention, link or emoji code."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split())).replace("@", "@\N{ZERO WIDTH SPACE}")


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"
