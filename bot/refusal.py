"""Saying no."""

from enum import Enum
from typing import Any


class RefusalError(Exception):
    """A request that is turned down. Each feature has an enum of causes, and words them in one place."""

    def __init__(self, cause: Enum, **details: Any) -> None:
        super().__init__(cause)
        self.cause = cause
        self.details = details
