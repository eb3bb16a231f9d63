"""Orders as players type them, one a line: `Stormwind pivot 45 left, forward 8`."""

import re
from dataclasses import replace
from typing import NoReturn

from bot.games.kow._pieces import Unit
from bot.games.kow._problems import Cause, Problem, SceneError
from bot.games.kow._scene import Scene
from bot.games.kow._spelling import fold, nearest
from bot.games.kow.formats import _numbers as numbers
from bot.games.kow.formats._cursor import Cursor
from bot.games.kow.formats._words import DIRECTIONS, Vocabulary
from bot.games.kow.formats.typed._lines import Line, lines_of
from bot.games.kow.orders._order import Action, ChargeAt, GoTo, Move, Order, Pivot, Rout, ShootAt, Turn

MAX_ORDERS = 200
_MAX_ACTIONS = 10
_FURTHEST = 1000
_VERBS = Vocabulary(
    {
        "move": "move, moved, go, goes, advance, advanced, march, marches, at the double, on the double, "
        "double, "
        "fly, flies, sidestep, side step, shuffle, step, προχωρά, προχωράει, κινείται, 前进, 前進, 移动, "
        "移動",
        "back": "retreat, withdraw, fall back, falls back, reverse, υποχωρεί, 后退, 後退",
        "pivot": "pivot, pivoted, turn, turned, wheel, rotate, στροφή, στρίβει, 转向, 轉向, 转, 轉",
        "about": "about face, about turn, turn around, turns around, turn about, turn round, μεταβολή",
        "face": "face, facing, to face, toward, reform facing, 面向, 朝",
        "to": "to, at, @, στο, 到",
        "charge": "charge, charged, charging, counter charge, έφοδος, εφορμά, 冲锋, 衝鋒",
        "shoot": "shoot, shot, shooting, fire, βάλλει, 射击, 射擊",
        "rout": "routed, rout, dead, die, destroyed, killed, removed, remove, διαλύθηκε, 溃逃, 潰逃",
        "halt": "halt, hold, stay, stays put, stay put, stand, wait, wavered, wavering, no move, μένει, "
        "不动, 不動",
        "filler": "then, and, is, are, was, were, straight, by, και, μετά, 然后, 然後",
    }
)
_WAYS_ROUND = Vocabulary(
    {
        -1: "left, to the left, l, anticlockwise, anti clockwise, counterclockwise, counter clockwise, ccw, "
        "αριστερά, 左",
        1: "right, to the right, r, clockwise, cw, δεξιά, 右",
    }
)
_SUGGESTED = [word for words in (_VERBS, DIRECTIONS) for word in words.spellings if len(word) > 2]
_BEFORE_UNIT = re.compile(r"(?:(remove|rout)|move|the) (?:the )?")
_BETWEEN_UNITS = re.compile(r" ?(?:, and|[,&+]| and) ?")
_BEFORE_TARGET = re.compile(r"[ :]*(?:(?:at|into|on|the|στο|στους) )*")
_AFTER_TARGET = re.compile(
    r"[ ,(]*(?:in(?:to)? )?(?:the |its |their )?(?:left |right )?(?:front|flank|rear)\b"
)
_IN_DEGREES = re.compile(r"[-+\d.,]+ ?(?:°|deg)")
_TITLE = re.compile(
    r"(?:\S+ ){0,3}(?:turn|round) \d+\b.{0,30}|(?:move(?:ment)?|shoot(?:ing)?|melee|orders)(?: phase)?"
)


def read_orders(scene: Scene, text: str) -> tuple[list[Order], list[Problem]]:
    """Those that can be read, and what is wrong with the others."""
    units = {key: piece.name for key, piece in scene.by_what_it_is_called.items() if isinstance(piece, Unit)}
    orders: list[Order] = []
    problems: list[Problem] = []
    for line in lines_of(text):
        if len(orders) + len(problems) > MAX_ORDERS:
            break
        try:
            orders += _orders_in(line, units)
        except SceneError as error:
            problems += [replace(problem, line=line.number) for problem in error.problems]
    if len(orders) + len(problems) > MAX_ORDERS:
        return [], [Problem(Cause.TOO_MANY_ORDERS, figures=(MAX_ORDERS, _MAX_ACTIONS))]
    return orders, problems


def _orders_in(line: Line, units: dict[str, str]) -> list[Order]:
    # What looks like a list's number or a comment may be a tag.
    for text in (line.content, line.text):
        reader = _Reader(fold(text).replace("**", ""), units)
        if names := reader.subjects():
            try:
                actions = reader.actions()
            except SceneError as error:
                raise SceneError(*(replace(each, piece=names[0]) for each in error.problems)) from None
            return [Order(name, actions, line.number) for name in names]
    if not line.content or _TITLE.fullmatch(fold(line.content).strip("*_=: ")):
        return []
    return _Reader(fold(line.content), units).refuse_unit(line.content)


class _Reader:
    def __init__(self, folded: str, units: dict[str, str]) -> None:
        self._line, self._units = Cursor(folded), units
        self._actions: list[Action] = []

    def subjects(self) -> list[str]:
        line = self._line
        if not (key := line.name(self._units)) and (before := line.take(_BEFORE_UNIT)):
            key = line.name(self._units)
            self._actions += [Rout()] if before[1] else []
        names = []
        while key:
            names.append(self._units[key])
            start, key = line.at, line.name(self._units) if line.take(_BETWEEN_UNITS) else ""
            # In `Archers, 2 back` the number is a length.
            is_length = (
                key.isdigit()
                and line.has_more()
                and DIRECTIONS.match(line.rest)
                and not re.search(r"\d", line.rest)
            )
            if not key or is_length:
                line.at, key = start, ""
        return names

    def actions(self) -> tuple[Action, ...]:
        is_halted = False
        while self._line.has_more():
            start = self._line.at
            verb = None if DIRECTIONS.match(self._line.rest) else self._line.read(_VERBS.match)
            is_halted |= verb == "halt"
            if verb not in ("halt", "filler") and (action := self._action(verb, start)):
                self._actions.append(action)
            if len(self._actions) > _MAX_ACTIONS:
                raise SceneError(Problem(Cause.TOO_MANY_ORDERS, figures=(MAX_ORDERS, _MAX_ACTIONS)))
        if not (self._actions or is_halted):
            raise SceneError(Problem(Cause.NO_ORDER))
        return tuple(self._actions)

    def refuse_unit(self, typed: str) -> NoReturn:
        """Its name runs up to the first word of an order."""
        words = re.split(r"[:,#]", typed)[0].split()
        starts = (
            n
            for n, word in enumerate(words)
            if n and (_VERBS.match(fold(word)) or (len(word) > 1 and DIRECTIONS.match(fold(word))))
        )
        name = " ".join(words[: next(starts, len(words))]) or typed
        raise SceneError(Problem(Cause.UNKNOWN_UNIT, name, nearest(name, self._units.values())))

    def _action(self, verb: str | None, start: int) -> Action | None:
        line = self._line
        line.has_more()
        match verb:
            case "rout":
                return Rout()
            case "about":
                return Pivot(180)
            case "charge" | "shoot":
                target = self._target(start, f"{verb} Ogres")
                line.take(_AFTER_TARGET)
                return ChargeAt(target) if verb == "charge" else ShootAt(target)
            case "to":
                return self._going_to(start)
            case "face":
                bearing = line.bearing()
                return Turn(self._target(start, "face south") if bearing is None else bearing)
            case "pivot":
                return self._pivot(start)
        return self._pivot(start) if line.sees(_IN_DEGREES) else self._move(verb, start)

    def _target(self, start: int, example: str) -> str:
        line = self._line
        if (key := line.name(self._units)) or (line.take(_BEFORE_TARGET) and (key := line.name(self._units))):
            return self._units[key]
        return self.refuse_unit(line.rest) if line.has_more() else self._refuse(start, example)

    def _going_to(self, start: int) -> GoTo:
        line = self._line
        at = line.read(numbers.read_point) or self._refuse(start, "to 30,25 facing south")
        end = line.at
        is_facing = line.has_more() and line.read(_VERBS.match) == "face" and line.has_more()
        if is_facing and (facing := line.bearing()) is not None:
            return GoTo(at, facing)
        line.at = end
        return GoTo(at)

    def _pivot(self, start: int) -> Action | None:
        line = self._line
        way = line.read(_WAYS_ROUND.match)
        if line.has_more() and line.word == "by":
            line.at += len("by ")
        if angle := line.take(numbers.ANGLE):
            end = line.at
            line.at += line.rest.startswith(" ")
            if not (way := way or line.read(_WAYS_ROUND.match)):
                line.at = end
            return Pivot(numbers.number(angle[1]) * (way or 1))
        if not way and (found := _VERBS.match(line.rest)) and found[0] == "face":
            return None
        line.at += len("to ") * line.rest.startswith("to ")
        bearing = None if way else line.bearing()
        return self._refuse(start, "pivot 45 left") if bearing is None else Turn(bearing)

    def _move(self, verb: str | None, start: int) -> Move | None:
        line = self._line
        way: tuple[int, int] | None
        if found := line.inches_before(DIRECTIONS):
            inches, way = found
            return self._step(inches, way, start)
        if way := line.read(DIRECTIONS.match):
            while line.has_more() and (more := _VERBS.match(line.rest)) and more[0] in ("filler", "move"):
                line.at += more[1]
        if (way or verb) and (length := line.inches()) is not None:
            return self._step(length, way or (0, -1 if verb == "back" else 1), start)
        if verb == "move" and not way:
            return None
        if way or verb or line.sees(numbers.LENGTH):
            self._refuse(start, "forward 6")
        word = line.word or line.rest[0]
        raise SceneError(Problem(Cause.UNKNOWN_WORD, word, nearest(word, _SUGGESTED, cutoff=0.7)))

    def _step(self, inches: float, way: tuple[int, int], start: int) -> Move:
        if abs(inches) > _FURTHEST:
            raise SceneError(
                Problem(Cause.OUT_OF_RANGE, self._line.text[start : self._line.at], figures=(0, _FURTHEST))
            )
        return Move(inches * way[1], inches * way[0])

    def _refuse(self, start: int, example: str) -> NoReturn:
        raise SceneError(Problem(Cause.BAD_VALUE, self._line.text[start:].partition(", ")[0], example))
