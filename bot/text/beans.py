"""An amount of beans, in words."""

from bot.text.languages import Language


def beans(_: Language, amount: int) -> str:
    return _.plural("{n} bean", "{n} beans", amount)
