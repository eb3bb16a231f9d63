"""Which language a picture's words are in."""

from bot.text.languages import Language, language
from renderers.fonts import can_draw


def for_pictures(_: Language) -> Language:
    """English, on a host that has no font for this language."""
    return _ if can_draw(_.name) else language()
