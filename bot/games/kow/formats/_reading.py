"""From a file or a message to a scene."""

import re
from collections.abc import Iterator

from bot.decoding import decode
from bot.games.kow._pieces import DEFAULT_RULES
from bot.games.kow._problems import Cause, Problem, SceneError
from bot.games.kow._scene import Scene
from bot.games.kow._validation import MAX_BYTES
from bot.games.kow.formats._json import read_json
from bot.games.kow.formats._typed import Line, read_typed

_FENCE_AT_START = re.compile(r"`{3,}(?:[\w-]*$)?|~{3,}[\w-]*$")
_INLINE_CODE = re.compile(r"(``?)([^`]+)\1")
_JSON_IN_TALK = re.compile(r"""\{\s*"(?:units|terrain|rules|arcs|tolerance|table)"\s*:""", re.IGNORECASE)
_JSON = re.compile(r"""\s*(?:\{\s*(?:["'“}]|\w+\s*:|$)|\[\s*(?:[\[{\]]|$))""")


def scene_text(source: bytes | str) -> str:
    """The text of a file in UTF-8 or UTF-16. Raises `SceneError`."""
    size = len(source) if isinstance(source, bytes) else len(source.encode(errors="replace"))
    if size > MAX_BYTES:
        raise SceneError(Problem(Cause.TOO_LARGE, figures=(MAX_BYTES // 1024,)))
    try:
        return (source if isinstance(source, str) else decode(source)).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SceneError(Problem(Cause.NOT_TEXT, line=line)) from None


def _lines(text: str, among_talk: bool) -> Iterator[Line]:
    """Each line without its code fence. What stands outside a fence may be talk about the scene."""
    lines = [line.strip() for line in re.split(r"\r\n|\r|\n", text)]
    has_fence = any(_FENCE_AT_START.match(line) for line in lines)
    fenced = False
    for number, line in enumerate(lines, 1):
        if fence := _FENCE_AT_START.match(line):
            line, fenced = line[fence.end() :], not fenced
        may_be_talk = (has_fence or among_talk) and not fenced
        if line.endswith("```"):
            line, fenced = line.rstrip("`"), not fenced
        if code := _INLINE_CODE.fullmatch(line):
            line = code[2]
        yield Line(number, line, may_be_talk)


def read_scene(source: bytes | str, rules: str = DEFAULT_RULES, *, among_talk: bool = False) -> Scene:
    """Read either form, with `rules` unless it names its own. Raises `SceneError` with every problem.

    With `among_talk`, as in a chat message, lines that look like no part of a scene are passed over.
    """
    lines = list(_lines(scene_text(source), among_talk))
    is_fenced = any(line.text and not line.may_be_talk for line in lines)
    body = "\n".join(
        "" if (is_fenced and line.may_be_talk) or line.text.startswith(("#", "//")) else line.text
        for line in lines
    )
    if among_talk and not is_fenced and (found := _JSON_IN_TALK.search(body)):
        start = found.start()
        body = "\n" * body.count("\n", 0, start) + body[start : body.rfind("}") + 1 or None]
    scene = read_json(body, rules) if _JSON.match(body) else read_typed(lines, Scene(rules=rules))
    if not scene.pieces:
        raise SceneError(Problem(Cause.NO_UNITS))
    return scene


def place(scene: Scene, typed: str) -> Scene:
    """The scene with these typed lines added. A piece takes the place of its namesake."""
    return read_typed(_lines(scene_text(typed), among_talk=False), scene)
