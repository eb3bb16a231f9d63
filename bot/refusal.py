"""Saying no."""

from enum import Enum
from typing import Any

from bot.text.languages import Language


class Cause(Enum):
    """Each feature has a subclass, whose values are the messages."""


class RefusalError(Exception):
    """A no, to a member or a host. `details` fill in the message, and may be functions of the language."""

    def __init__(self, cause: Cause, **details: Any) -> None:
        super().__init__(cause)
        self.cause, self.details = cause, details

    def words(self, _: Language) -> str:
        """With any notes that have been added on the way."""
        details = {name: value(_) if callable(value) else value for name, value in self.details.items()}
        return "\n".join([_(self.cause.value, **details), *getattr(self, "__notes__", ())])
