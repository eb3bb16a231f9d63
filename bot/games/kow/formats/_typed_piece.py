"""One piece as people type it: the parts after its name, in any order."""

import re
from collections.abc import Mapping
from typing import Any, NoReturn

from bot.games.kow._pieces import Piece, Terrain, Unit
from bot.games.kow._problems import Cause, Problem, SceneError
from bot.games.kow._spelling import nearest
from bot.games.kow.formats import _numbers as numbers
from bot.games.kow.formats._words import (
    COMPASS,
    DIRECTIONS,
    INCH_PARTS,
    KINDS,
    PARTS,
    SIZES,
    SPECIAL_RULES,
    TYPES,
    side_name,
)
from bot.games.kow.geometry._points import Point, rectangle, rounded, step

_GAP = re.compile(r"(?:[ ,;:=()\[\]]|\.(?!\d))*")
_END = re.compile(r"$|#|//")
_AFTER_KEYWORD = re.compile(r"[ :=]*")
_OPENING = re.compile(r"[(\[ ]*")
_WORD = re.compile(r"[^ ,;:#()]*")
_ANCHOR = re.compile(r"(?:of|from)\b ?")
_EXAMPLES = {
    "at": "at 36,10",
    "facing": "facing 90",
    "turned": "turned 30",
    "height": "height 2",
    "base": "base 100x80",
    "size": "size 8x6",
    "side": "side red",
    "speed": "speed 8",
    "wild_charge": "wild charge 2",
    "range": "range 24",
    "outline": "outline 50,20 60,20 62,26",
}
_RELATIVE_EXAMPLE = "12 ahead 3 left of Knights"
_KEYWORDS = [*TYPES.spellings, *SIZES.spellings, *KINDS.spellings, *PARTS.spellings, "ahead", "left", "right"]
_UNIT_PARTS = {"type", "unit size", "at", "facing", "height", "base", "side", *SPECIAL_RULES, *INCH_PARTS}
_TERRAIN_PARTS = {"kind", "at", "size", "turned", "height", "outline"}


class UnplacedAnchorError(Exception):
    """The piece is placed from a unit whose own line is at fault, which is reported there."""


def _spelt(part: str) -> str:
    return part.removeprefix("unit ").replace("_", " ")


class _Reader:
    def __init__(self, text: str, earlier: Mapping[str, Piece | None]) -> None:
        self._text = text
        self._earlier = earlier
        self._at = 0
        self._parts: dict[str, Any] = {}

    def read(self) -> dict[str, Any]:
        while self._take(_GAP) and not self._take(_END):
            self._part()
        return self._parts

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _advance(self, found: tuple[Any, int] | None) -> Any:
        if found is None:
            return None
        value, self._at = found
        return value

    def _keep(self, part: str, value: object) -> None:
        if part in self._parts:
            raise SceneError(Problem(Cause.REPEATED, _spelt(part)))
        self._parts[part] = value

    def _word(self) -> str:
        found = _WORD.match(self._text, self._at)
        return found[0] if found else ""

    def _part(self) -> None:
        for part, vocabulary in (("type", TYPES), ("unit size", SIZES), ("kind", KINDS)):
            if meaning := self._advance(vocabulary.match(self._text, self._at)):
                return self._keep(part, meaning)
        if self._offset_follows():
            return self._keep("at", self._relative_place())
        if self._word() in ("ahead", "behind", "left", "right"):
            raise SceneError(Problem(Cause.BAD_VALUE, self._text[self._at :], _RELATIVE_EXAMPLE))
        part = self._advance(PARTS.match(self._text, self._at))
        if part is None:
            self._refuse_word()
        self._take(_AFTER_KEYWORD)
        is_filler = part == "filler" or (part == "size" and SIZES.match(self._text, self._at))
        if is_filler or (part == "at" and self._offset_follows()):
            return None
        if (value := self._value(part)) is None:
            self._refuse_value(part)
        return self._keep(part, value)

    def _value(self, part: str) -> object:
        if part in SPECIAL_RULES:
            return True
        if part in INCH_PARTS:
            self._take(_OPENING)
            found = self._take(numbers.LENGTH)
            return found and numbers.length(found[1], found[2], numbers.INCHES)
        match part:
            case "at":
                return self._advance(numbers.read_point(self._text, self._at))
            case "outline":
                return self._advance(numbers.read_outline(self._text, self._at))
            case "side":
                word = self._word()
                self._at += len(word)
                return side_name(word) or None
            case "base" | "size":
                found = self._take(numbers.DIMENSIONS)
                wanted = numbers.MILLIMETRES if part == "base" else numbers.INCHES
                return found and numbers.pair(found[1], found[2], found[3], found[4], wanted)
            case "height":
                found = self._take(numbers.LENGTH)
                return numbers.number(found[1]) if found and found[2] not in ("cm", "mm") else None
            case _:
                if found := self._take(numbers.ANGLE):
                    return numbers.number(found[1])
                return self._advance(COMPASS.match(self._text, self._at))

    def _offset_follows(self) -> bool:
        found = numbers.LENGTH.match(self._text, self._at)
        after = found.end() + self._text.startswith(" ", found.end()) if found else 0
        return bool(found and DIRECTIONS.match(self._text, after))

    def _relative_place(self) -> Point:
        start, right, ahead = self._at, 0.0, 0.0
        while self._offset_follows() and (found := self._take(numbers.LENGTH)):
            self._take(_GAP)
            x, y = self._advance(DIRECTIONS.match(self._text, self._at))
            if (x and right) or (y and ahead):
                raise SceneError(Problem(Cause.REPEATED, "left/right" if x else "ahead/behind"))
            inches = numbers.length(found[1], found[2], numbers.INCHES)
            right, ahead = right + x * inches, ahead + y * inches
            self._take(re.compile(r"[ ,;]*(?:and )?"))
        if numbers.LENGTH.match(self._text, self._at) and not self._anchor_name():
            self._refuse_word()
        of = self._take(_ANCHOR)
        if not (key := self._anchor_name()):
            words = self._text[self._at :].partition("#")[0].split()
            end = next((i for i, word in enumerate(words) if PARTS.match(word) and (i or not of)), len(words))
            if not (name := " ".join(words[:end])):
                offset = self._text[start : self._at].strip()
                raise SceneError(Problem(Cause.BAD_VALUE, offset, _RELATIVE_EXAMPLE))
            known = (piece.name for piece in self._earlier.values() if isinstance(piece, Unit))
            raise SceneError(Problem(Cause.UNKNOWN_ANCHOR, name, nearest(name, known)))
        self._at += len(key) + 2 * (not self._text.startswith(key, self._at))
        anchor = self._earlier[key]
        if anchor is None:
            raise UnplacedAnchorError
        if isinstance(anchor, Terrain):
            raise SceneError(Problem(Cause.UNKNOWN_ANCHOR, anchor.name))
        return rounded(step(anchor.at, anchor.facing, right, ahead))

    def _anchor_name(self) -> str:
        rest = self._text[self._at :]
        fits = (
            key
            for key in self._earlier
            if rest.startswith(f'"{key}"') or (rest.startswith(key) and not rest[len(key) :][:1].isalnum())
        )
        return max(fits, key=len, default="")

    def _refuse_word(self) -> NoReturn:
        if found := self._take(numbers.LENGTH):
            self._take(_GAP)
            hint = nearest(self._word(), ("ahead", "behind", "left", "right"), cutoff=0.6)
            if not hint:
                raise SceneError(Problem(Cause.BAD_VALUE, found[0], _EXAMPLES["at"]))
            raise SceneError(Problem(Cause.UNKNOWN_WORD, self._word(), hint))
        word = self._word() or self._text[self._at]
        phrase = " ".join(self._text[self._at :].split(" ", 2)[:2])
        if hint := nearest(phrase, (each for each in _KEYWORDS if " " in each), cutoff=0.85):
            raise SceneError(Problem(Cause.UNKNOWN_WORD, phrase, hint))
        raise SceneError(Problem(Cause.UNKNOWN_WORD, word, nearest(word, _KEYWORDS)))

    def _refuse_value(self, part: str) -> NoReturn:
        if numbers.NOT_FINITE.match(self._text, self._at):
            raise SceneError(Problem(Cause.NOT_FINITE, _spelt(part)))
        if part == "facing" and (hint := nearest(self._word(), COMPASS.spellings)):
            raise SceneError(Problem(Cause.UNKNOWN_WORD, self._word(), hint))
        raise SceneError(Problem(Cause.BAD_VALUE, f"{_spelt(part)} {self._word()}".strip(), _EXAMPLES[part]))


def read_piece(name: str, folded: str, earlier: Mapping[str, Piece | None], *, placed: bool = True) -> Piece:
    """`earlier` holds the pieces so far by folded name. One that is not `placed` needs no place or shape."""
    parts = _Reader(folded, earlier).read()
    if "type" not in parts and "kind" not in parts:
        raise SceneError(Problem(Cause.NO_TYPE))
    if extra := sorted(parts.keys() - (_UNIT_PARTS if "type" in parts else _TERRAIN_PARTS)):
        word = parts[extra[0]] if extra[0] in ("kind", "unit size") else _spelt(extra[0])
        raise SceneError(Problem(Cause.MISPLACED, str(word), str(parts.get("type") or parts["kind"])))
    if "type" in parts:
        if placed and "at" not in parts:
            raise SceneError(Problem(Cause.NO_PLACE))
        if parts.keys() >= {"individual", "not_individual"}:
            raise SceneError(Problem(Cause.MISPLACED, "individual", "not individual"))
        parts.setdefault("at", (0, 0))
        return Unit(name, **{key.removeprefix("unit "): value for key, value in parts.items()})
    shape = parts.keys() & {"at", "size", "turned", "outline"}
    if shape - {"turned"} == {"at", "size"} and min(parts["size"]) > 0:
        parts["outline"] = rectangle(parts["at"], parts["size"], parts.get("turned", 0))
    elif placed and shape != {"outline"}:
        raise SceneError(Problem(Cause.NO_SHAPE))
    return Terrain(name, parts["kind"], parts.get("outline", ()), parts.get("height"))
