"""Orders as players type them, one a line: `Stormwind pivot 45 left, forward 8`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.games.kow._problems import Cause, Problem, SceneError
from bot.games.kow._scene import Scene
from bot.games.kow._spelling import fold
from bot.games.kow.formats._cursor import Cursor
from bot.games.kow.formats.typed._lines import Line, lines_of
from bot.games.kow.orders._actions import Actions
from bot.games.kow.orders._names import Names
from bot.games.kow.orders._order import Order, Rout

MAX_ORDERS = 200
_BEFORE_UNIT = re.compile(r"(?:(remove|rout)|move|the) (?:the )?")
_TITLE = re.compile(r"[_= ]*((?:[^\d ]+ ){0,3})(?:turn|round) \d\b(?:[_=:,.() -]*(?:[^\W\d]+[_=:) ]*$)?)")
_NO_ORDER = re.compile(
    r"(?:move(?:ment)?|shoot(?:ing)?|melee|orders)(?: phase)?"
    r"|(?:every(?:one|thing|body) else|all others?|the rest)(?: units)? (?:halts?|holds?|stays?)(?: put)?"
)


def read_orders(scene: Scene, text: str) -> tuple[list[Order], list[Problem]]:
    """Those that can be read, and what is wrong with the others."""
    names = Names(scene)
    orders: list[Order] = []
    problems: list[Problem] = []
    for line in lines_of(text):
        try:
            orders += list(_orders_in(line, names))
        except SceneError as error:
            problems += [replace(problem, line=line.number) for problem in error.problems]
        if len(orders) + len(problems) > MAX_ORDERS:
            return [], [Problem(Cause.TOO_MANY_ORDERS, figures=(MAX_ORDERS,))]
    return orders, problems


def _orders_in(line: Line, names: Names) -> Iterator[Order]:
    # What looks like a list's number or a comment may be a tag.
    texts = line.content, re.sub(r"^#(?=\d)", "", line.text)
    content, whole = (Cursor(fold(text).replace("**", "")) for text in texts)
    cursor = next((each for each in (content, whole) if names.read(Cursor(each.text))), None)
    if not cursor:
        cursor, title = content, _TITLE.match(content.text)
        if _NO_ORDER.fullmatch(content.text.strip("_=:. ")):
            return
        # `Tallspars turn 5` is a misspelt order.
        if title and names.is_whose_turn(title[1]):
            cursor.at = title.end()
    while cursor.has_more():
        start, units = cursor.at, names.read(cursor)
        before = None if units else cursor.take(_BEFORE_UNIT)
        if not (units := units or names.read(cursor)):
            names.refuse(cursor.rest if start or before else line.content)
        try:
            actions = (Rout(),) if before and before[1] else Actions(cursor, names).read()
        except SceneError as error:
            raise SceneError(*(replace(each, piece=units[0]) for each in error.problems)) from None
        yield from (Order(unit, actions, line.number) for unit in units)
