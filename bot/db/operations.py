"""Decorators that turn a function of queries into an operation: one read, or one transaction.

The function takes a `Reader` or a `Transaction` first. The operation takes the `Database`, and is awaited.
"""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from bot.db.connection import Reader, Transaction
from bot.db.database import Database

__all__ = ["Reader", "Transaction", "read", "transaction"]

P = ParamSpec("P")
T = TypeVar("T")


def read(
    work: Callable[Concatenate[Reader, P], T],
) -> Callable[Concatenate[Database, P], Coroutine[Any, Any, T]]:
    return wraps(work)(lambda database, /, *args, **kwargs: database.read(work, *args, **kwargs))


def transaction(
    work: Callable[Concatenate[Transaction, P], T],
) -> Callable[Concatenate[Database, P], Coroutine[Any, Any, T]]:
    return wraps(work)(lambda database, /, *args, **kwargs: database.transaction(work, *args, **kwargs))
