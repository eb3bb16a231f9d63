"""An amount of beans, in words."""

from bot.text.languages import Language


def beans(_: Language, amount: int) -> str:
    return _.plural("{n} bean", "{n} beans", amount)


def with_reversal(_: Language, announcement: str, paid: int, taken_back: int) -> str:
    """Return the announcement of a gift or a prize, with what a moderator has since taken back."""
    if taken_back == paid:
        return f"~~{announcement}~~\n↩️ " + _("A moderator has reversed this.")
    if taken_back:
        part = _("A moderator has taken back {beans} of this.", beans=beans(_, taken_back))
        return f"{announcement}\n↩️ {part}"
    return announcement
