"""The editions, by the names that scenes and servers store. A new one is a file here and an entry below."""

from collections.abc import Mapping

from bot.games.kow.editions._edition import Edition
from bot.games.kow.editions._fourth import FOURTH
from bot.games.kow.editions._second import SECOND
from bot.games.kow.editions._second_greek import SECOND_GREEK
from bot.games.kow.editions._third import THIRD

RULE_SETS: Mapping[str, Edition] = {"2e-gr": SECOND_GREEK, "2e": SECOND, "3e": THIRD, "4e": FOURTH}
STANDARD_BASES = SECOND.bases
"""Those of the default edition."""
