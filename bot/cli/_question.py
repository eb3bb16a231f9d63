"""Reads one line of `wingbean moves` into a state of the game, or says what is wrong with it."""

import json
from collections import Counter
from collections.abc import Collection, Mapping
from typing import TypeVar

from bot.games.flying import (
    COLOURS,
    GOAL,
    HANGAR,
    MAX_PLANES,
    Colour,
    Item,
    Mode,
    Planes,
    Rules,
    State,
    Status,
    is_on_ring,
)
from bot.text.languages import Language

T = TypeVar("T")

_REQUIRED = ("mode", "planes", "turn")
_FIELDS = (*_REQUIRED, "roll", "item", "perched", "dazzled", "radar")
_HIGHEST_ROLL = 12
_LONGEST_QUOTE = 40


class QuestionError(ValueError):
    """Its text names the cause, in the asker's language."""


def read_question(line: bytes, _: Language) -> State:
    """The state that the line describes. It has no roll if the question is about a missile."""
    fields = _read_object(line, _)
    _check_names(fields, _)
    # Many programs write a field that they do not use as null.
    fields = {name: value for name, value in fields.items() if value is not None}
    for name in _REQUIRED:
        if name not in fields:
            raise QuestionError(_("The field {field} is missing.", field=name))
    if ("roll" in fields) == ("item" in fields):
        raise QuestionError(_("Give exactly one of the fields roll and item."))

    mode = _one_of("mode", fields["mode"], {mode.value: mode for mode in Mode}, _)
    planes = _read_planes(fields["planes"], mode, _)
    seated = {colour.key: colour for colour in COLOURS if planes[colour]}
    turn = _one_of("turn", fields["turn"], seated, _)
    radar = {_one_of("radar", name, seated, _) for name in _list("radar", fields.get("radar", []), _)}
    dazzled = fields.get("dazzled", False)
    if not isinstance(dazzled, bool):
        raise QuestionError(_("dazzled must be true or false, not {value}.", value=_quote(dazzled)))
    perched = _read_perched(fields["perched"], planes[turn], _) if "perched" in fields else None
    statuses = [Status(radar=int(colour in radar)) for colour in COLOURS]
    statuses[turn] = statuses[turn]._replace(perched=perched, dazzled=dazzled)

    state = State(Rules(mode), planes, turn, tuple(statuses))
    if "item" in fields:
        _one_of("item", fields["item"], {Item.MISSILE.value: Item.MISSILE}, _)
        return state
    roll = _whole_number("roll", fields["roll"], 1, _HIGHEST_ROLL, _)
    return state._replace(roll=roll, rolls_again=roll == 6, turn_is_fresh=False)


def _read_object(line: bytes, _: Language) -> dict[str, object]:
    def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        for name, count in Counter(name for name, _value in pairs).items():
            if count > 1:
                raise QuestionError(_("{name} is given more than once.", name=_quote(name)))
        return dict(pairs)

    if not line.strip():
        raise QuestionError(_("The line is empty."))
    try:
        value = json.loads(line.decode("utf-8-sig"), object_pairs_hook=without_repeats)
    except QuestionError:
        raise
    except UnicodeDecodeError as error:
        raise QuestionError(_("The line is not UTF-8 at byte {place}.", place=error.start + 1)) from None
    except json.JSONDecodeError as error:
        raise QuestionError(
            _("The line is not JSON at character {place}: {cause}.", place=error.pos + 1, cause=error.msg)
        ) from None
    except RecursionError:
        raise QuestionError(_("The line is nested too deeply.")) from None
    except ValueError:
        raise QuestionError(_("A number on the line has too many digits.")) from None
    if not isinstance(value, dict):
        raise QuestionError(_("The line must be a JSON object, not {value}.", value=_quote(value)))
    return value


def _check_names(names: Collection[str], _: Language) -> None:
    for name in names:
        if name not in _FIELDS:
            message = _(
                "{name} is not one of the fields: {fields}.", name=_quote(name), fields=", ".join(_FIELDS)
            )
            raise QuestionError(message)


def _read_planes(value: object, mode: Mode, _: Language) -> Planes:
    if not isinstance(value, dict):
        raise QuestionError(_("planes must be an object of colours, not {value}.", value=_quote(value)))
    rows: dict[Colour, tuple[int, ...]] = {}
    for name, steps in value.items():
        colour = _one_of("planes", name, {colour.key: colour for colour in COLOURS}, _)
        field = f"planes.{name}"
        rows[colour] = tuple(
            _whole_number(f"{field}[{index}]", step, HANGAR, GOAL, _)
            for index, step in enumerate(_list(field, steps, _))
        )
        if not 1 <= len(rows[colour]) <= MAX_PLANES:
            raise QuestionError(_("{field} must list 1 to {most} planes.", field=field, most=MAX_PLANES))
    if not mode.fits(rows):
        if mode.has_teams:
            raise QuestionError(_("The mode {mode} needs planes of all four colours.", mode=mode))
        if mode is Mode.DUEL:
            raise QuestionError(_("The mode duel needs planes of two opposite colours."))
        raise QuestionError(_("The mode classic needs planes of two opposite colours, or of three or four."))
    if len({len(row) for row in rows.values()}) > 1:
        raise QuestionError(_("Every colour must have the same number of planes."))
    return tuple(rows.get(colour, ()) for colour in COLOURS)


def _read_perched(value: object, row: tuple[int, ...], _: Language) -> int:
    number = _whole_number("perched", value, 1, len(row), _)
    if not is_on_ring(row[number - 1]):
        raise QuestionError(_("Plane {number} cannot be perched, as it is not on the ring.", number=number))
    return number - 1


def _one_of(field: str, value: object, choices: Mapping[str, T], _: Language) -> T:
    if isinstance(value, str) and value in choices:
        return choices[value]
    raise QuestionError(
        _(
            "{field} takes {choices}, not {value}.",
            field=field,
            choices=" | ".join(choices),
            value=_quote(value),
        )
    )


def _whole_number(field: str, value: object, lowest: int, highest: int, _: Language) -> int:
    if type(value) is int and lowest <= value <= highest:
        return value
    raise QuestionError(
        _(
            "{field} must be a whole number from {lowest} to {highest}, not {value}.",
            field=field,
            lowest=lowest,
            highest=highest,
            value=_quote(value),
        )
    )


def _list(field: str, value: object, _: Language) -> list[object]:
    if isinstance(value, list):
        return value
    raise QuestionError(_("{field} must be a list, not {value}.", field=field, value=_quote(value)))


def _quote(value: object) -> str:
    """A short form of any JSON value, however long or deep."""
    if isinstance(value, list | dict):
        return "[…]" if isinstance(value, list) else "{…}"
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"
