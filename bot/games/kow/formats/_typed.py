"""A scene as people type it, one piece a line."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from bot.games.kow._pieces import Piece, Unit
from bot.games.kow._problems import Cause, Problem, SceneError, refuse_any
from bot.games.kow._scene import Scene
from bot.games.kow._spelling import fold, nearest
from bot.games.kow._validation import MAX_TERRAIN, MAX_UNITS, scene_problems
from bot.games.kow.formats import _numbers as numbers
from bot.games.kow.formats._typed_piece import UnplacedAnchorError, read_piece
from bot.games.kow.formats._words import ARCS, KINDS, RULES, SETTINGS, SIZES, TYPES

_BULLET = re.compile(r"(?:(?:>>>|[-*+>–—]|\d{1,3}[.)])\s+|[•◦▪·‣]\s*|-(?=[^\W\d])){0,3}")
_QUOTED_NAME = re.compile(r'("(?:[^"\\]|\\.)*+")\s*[:：]')
# A phone's keyboard curls the quotes, and people put the colon inside the bold.
_WRAPPED_NAME = re.compile(r"“([^”]+)”\s*[:：]|\*\*([^*:：]+)[:：]\*\*")
# `#` starts a comment, except in a name such as `Spears #2`.
_NAME = re.compile(r"((?:[^:：#]|#(?=\d))*+)[:：]")
_PLACED = re.compile(r"\b(?:at|of|from|outline|behind)\b|@")
_TWO_NUMBERS = re.compile(r'\d"?[,; ]{1,3}\d')
_PLACE = re.compile(r"(?:\bat|@|\boutline)[ (]*\d[^,; ]{0,9}[,; ]+\d|\d\S{0,2} (?:ahead|behind|left|right)")
_MOST_TALK = 500
"""Lines. Telling talk from a piece takes time, so any more are read as pieces, and refused."""
_SETTING_WORDS = ("second", "third", "fourth", "fifth", "greek", "diagonal")


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    may_be_talk: bool = False
    """Whether to pass over it unless it looks like a part of the scene."""


def split_name(text: str) -> tuple[str, str] | None:
    """The name as typed, and the rest folded."""
    if found := _QUOTED_NAME.match(text):
        with suppress(ValueError):
            return " ".join(json.loads(found[1]).split()), fold(text[found.end() :])
    found = _WRAPPED_NAME.match(text) or _NAME.match(text)
    return (" ".join("".join(found.groups("")).split()), fold(text[found.end() :])) if found else None


def _setting_in(text: str) -> tuple[str, str] | None:
    folded = fold(re.split("#|//", text)[0])
    found = SETTINGS.match(folded)
    if not found:
        return None
    value = folded[found[1] :].strip(" :=.")
    is_piece = ":" in value or _PLACED.search(value) or (split_name(text) and _names_a_type(value))
    return None if is_piece else (found[0], value)


def _setting(name: str, value: str) -> object:
    if name in ("rules", "arcs"):
        return RULES.read(value) if name == "rules" else ARCS.read(value)
    if name == "tolerance" and (found := numbers.LENGTH.fullmatch(value)):
        return numbers.length(found[1], found[2], numbers.MILLIMETRES)
    if name == "table" and (found := numbers.DIMENSIONS.fullmatch(value)):
        return numbers.pair(found[1], found[2], found[3], found[4], numbers.INCHES)
    if name == "table" and (point := numbers.read_point(value, 0)) and point[1] == len(value):
        return point[0]
    example = "table 72x48" if name == "table" else "tolerance 1"
    raise SceneError(Problem(Cause.BAD_VALUE, f"{name} {value}", example))


def _names_a_type(folded: str) -> bool:
    return any(vocabulary.match(folded) for vocabulary in (TYPES, SIZES, KINDS))


def _reads_as_piece(folded: str, earlier: Mapping[str, Piece | None], *, placed: bool) -> bool:
    try:
        read_piece("", folded, earlier, placed=placed)
    except UnplacedAnchorError:
        return True
    except SceneError:
        return False
    return True


def _is_talk(text: str, earlier: Mapping[str, Piece | None]) -> bool:
    """A faulty piece must not pass for talk, or the verdict would be given without it."""
    named = split_name(text)
    if fold(text.partition("#")[0]).endswith("?") and not (named and _names_a_type(named[1])):
        return True
    if setting := _setting_in(text):
        words = setting[1].split()
        if any(letter.isdigit() for letter in setting[1]):
            return False
        return not (0 < len(words) <= 2 and nearest(words[0], _SETTING_WORDS, cutoff=0.7))
    if named:
        parts = named[1]
        if _PLACE.search(parts) or _reads_as_piece(parts, earlier, placed=False):
            return False
        has_figure = any(letter.isdigit() for letter in parts)
        has_place = _TWO_NUMBERS.search(parts) or (has_figure and _PLACED.search(parts))
        return not (has_place and any(map(_names_a_type, parts.split())))
    # A piece whose colon was forgotten.
    words = fold(text).replace(" - ", " ").split(" ", 4)
    tails = (" ".join(words[start:]) for start in range(len(words)))
    return not any(_reads_as_piece(tail, earlier, placed=True) for tail in tails if _names_a_type(tail))


def _nameless(text: str) -> Problem:
    word = text.split()[0]
    if len(text.split()) <= 3 and (hint := nearest(word, SETTINGS.spellings, cutoff=0.7)):
        return Problem(Cause.UNKNOWN_WORD, word, hint)
    return Problem(Cause.NO_NAME)


def read_typed(lines: Iterable[Line], start: Scene) -> Scene:
    """`start` with these lines added. A piece takes the place of its namesake in `start`."""
    earlier: dict[str, Piece | None] = {fold(piece.name): piece for piece in start.pieces}
    replaceable = {fold(piece.name): index for index, piece in enumerate(start.pieces)}
    pieces = list(start.pieces)
    settings: dict[str, Any] = {}
    places: dict[int | str, int] = {}
    problems: list[Problem] = []
    talk = 0
    for line in lines:
        text = _BULLET.sub("", line.text.strip(), count=1)
        if not fold(text) or text.startswith(("#", "//")):
            continue
        if line.may_be_talk and talk < _MOST_TALK and _is_talk(text, earlier):
            talk += 1
            continue
        name = ""
        try:
            if setting := _setting_in(text):
                if setting[0] in settings:
                    raise SceneError(Problem(Cause.REPEATED, setting[0]))
                settings[setting[0]], places[setting[0]] = _setting(*setting), line.number
                continue
            if not (named := split_name(text)) or not named[0]:
                raise SceneError(_nameless(text))
            name, key = named[0], fold(named[0])
            piece = earlier[key] = read_piece(*named, earlier)
            places[id(piece)] = line.number
            if key in replaceable:
                pieces[replaceable.pop(key)] = piece
            else:
                pieces.append(piece)
        except UnplacedAnchorError:
            earlier.setdefault(fold(name), None)
        except SceneError as error:
            problems += [replace(problem, piece=name, line=line.number) for problem in error.problems]
            if fold(name):
                earlier.setdefault(fold(name), None)
        # Whatever follows is over the limits already, and reading it would only take time.
        if max(len(pieces), len(earlier), len(problems)) > MAX_UNITS + MAX_TERRAIN:
            break
    # The edition may be named last, and gives each unit its base.
    rules = settings.get("rules", start.rules)
    ruled = [piece.under(rules) if isinstance(piece, Unit) else piece for piece in pieces]
    places |= {id(new): places[id(old)] for old, new in zip(pieces, ruled, strict=True) if id(old) in places}
    scene = replace(start, **settings).with_only(ruled)
    refuse_any(problems + scene_problems(scene, places, start))
    return scene
