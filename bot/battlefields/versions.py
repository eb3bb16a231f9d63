"""Each channel's battlefield, the earlier versions that Undo goes back to, and who may change it."""

import json
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select

from bot.battlefields import outside
from bot.battlefields.refusals import BattlefieldCause
from bot.db.operations import Reader, Transaction, read, transaction
from bot.db.schema import BATTLEFIELDS, EDITORS
from bot.economy import grants
from bot.members import accounts, tombstones
from bot.members.accounts import Visitor
from bot.members.servers import OUTSIDE
from bot.refusal import RefusalError

UNDO_DEPTH = 30
MOST_EDITORS = 25
TYPED_FIELDS = ("name", "side")
VERSIONS = select(*BATTLEFIELDS.c["version", "maker", "scene", "authors"]).order_by(
    BATTLEFIELDS.c.version.desc()
)
"""Rows for `Battlefield`, newest first."""


@dataclass(frozen=True)
class Battlefield:
    """A channel that never had one has version 0."""

    version: int = 0
    maker: int = 0
    scene: str | None = None
    authors: str = "{}"
    """JSON: for each name or side that someone other than the maker typed, their account."""

    @property
    def existing_scene(self) -> str:
        if not self.scene:
            raise RefusalError(BattlefieldCause.NO_BATTLEFIELD)
        return self.scene

    def typed_by(self) -> dict[str, int]:
        """Each name and side in the scene, with the account that first typed it."""
        scene, others = json.loads(self.scene or "{}"), json.loads(self.authors)
        pieces = [*scene.get("units", ()), *scene.get("terrain", ())]
        texts = filter(None, (piece.get(field) for piece in pieces for field in TYPED_FIELDS))
        return {text: others.get(text, self.maker) for text in texts}


@dataclass(frozen=True)
class Editor:
    """Someone who asks to change a channel's battlefield."""

    visitor: Visitor
    channel: int
    is_moderator: bool = False

    @property
    def is_outside(self) -> bool:
        return self.visitor.server == OUTSIDE


def _newest(reader: Reader, server: int, channel: int) -> Battlefield:
    row = reader.one(VERSIONS.filter_by(server=server, channel=channel).limit(1))
    return Battlefield(*(row or ()))


load = read(_newest)


def _to_change(reader: Reader, editor: Editor) -> Battlefield:
    battlefield = _newest(reader, editor.visitor.server, editor.channel)
    if battlefield.scene:
        _check_rights(reader, editor, battlefield)
    return battlefield


load_to_change = read(_to_change)


@transaction
def save(tx: Transaction, editor: Editor, old: Battlefield, scene: str | None, now: float) -> int | None:
    """The new version, or None if `old` is no longer the newest. Whoever starts one is its maker."""
    outside.take_turn(tx, server := editor.visitor.server)
    if _to_change(tx, editor) != old:
        return None
    account = grants.enrol(tx, editor.visitor, now).account
    if server == OUTSIDE and not old.scene and _count_made_by(tx, account) >= outside.MOST_BATTLEFIELDS:
        raise RefusalError(BattlefieldCause.TOO_MANY_BATTLEFIELDS, most=outside.MOST_BATTLEFIELDS)
    maker, known = old.maker if old.scene else account, old.typed_by()
    typists = {text: known.get(text, account) for text in Battlefield(scene=scene).typed_by()}
    authors = json.dumps({text: by for text, by in typists.items() if by != maker}, ensure_ascii=False)
    row = {"previous": old.version, "maker": maker, "scene": scene, "authors": authors}
    used = outside.last_used(server, now)
    version = tx.insert(BATTLEFIELDS, server=server, channel=editor.channel, used=used, **row)
    outside.note_use(tx, server, editor.visitor.user, [account, maker, *typists.values()], now)
    too_old = tx.column(VERSIONS.filter_by(server=server, channel=editor.channel).offset(UNDO_DEPTH + 1))
    tx.run(BATTLEFIELDS.delete().where(BATTLEFIELDS.c.version.in_(too_old)))
    return version


def is_newest() -> ColumnElement[bool]:
    """The condition that a row is its channel's battlefield, and not one for Undo."""
    own, other = BATTLEFIELDS.c, BATTLEFIELDS.alias().c
    return (
        own.version
        == select(func.max(other.version)).filter_by(server=own.server, channel=own.channel).scalar_subquery()
    )


def _count_made_by(reader: Reader, account: int) -> int:
    made = select(func.count()).where(BATTLEFIELDS.c.maker == account, BATTLEFIELDS.c.scene.is_not(None))
    return int(reader.value(made.where(is_newest())))


@transaction
def undo(tx: Transaction, editor: Editor, version: int) -> None:
    newest = _newest(tx, editor.visitor.server, editor.channel)
    if editor.is_outside and not newest.version:
        raise RefusalError(BattlefieldCause.NO_BATTLEFIELD)
    if newest.version < version:
        raise RefusalError(BattlefieldCause.ALREADY_UNDONE)
    _check_rights(tx, editor, newest)
    if newest.version > version:
        raise RefusalError(BattlefieldCause.CHANGED_SINCE)
    previous = tx.value(BATTLEFIELDS.delete().filter_by(version=version).returning(BATTLEFIELDS.c.previous))
    if previous is None or (previous and not tx.has(BATTLEFIELDS, version=previous)):
        raise RefusalError(BattlefieldCause.TOO_OLD_TO_UNDO, n=UNDO_DEPTH)


@transaction
def share(tx: Transaction, editor: Editor, other: Visitor, *, allowed: bool) -> None:
    """Name someone who may change the battlefields that this one's maker makes here. It opens no account."""
    outside.take_turn(tx, other.server)
    battlefield = _newest(tx, other.server, editor.channel)
    if not battlefield.scene:
        raise RefusalError(BattlefieldCause.NO_BATTLEFIELD)
    if not _is_in_charge(tx, editor, battlefield):
        raise RefusalError(
            BattlefieldCause.MAKERS_ALONE if editor.is_outside else BattlefieldCause.MAY_NOT_SHARE
        )
    key = {"maker": battlefield.maker, "channel": editor.channel, "editor": other.user}
    tx.run(EDITORS.delete().filter_by(**key))
    if not allowed:
        return
    if tombstones.find(tx, other.server, other.user):
        raise RefusalError(
            BattlefieldCause.CANNOT_BE_NAMED_OUTSIDE
            if editor.is_outside
            else BattlefieldCause.CANNOT_BE_NAMED
        )
    if len(_editors(tx, editor, battlefield)) >= MOST_EDITORS:
        raise RefusalError(BattlefieldCause.TOO_MANY_EDITORS, most=MOST_EDITORS)
    tx.insert(EDITORS, **key, server=other.server, name=other.name)


def _is_in_charge(reader: Reader, editor: Editor, battlefield: Battlefield) -> bool:
    who = editor.visitor
    return editor.is_moderator or accounts.account_of(reader, who.server, who.user) == battlefield.maker


def _editors(reader: Reader, editor: Editor, battlefield: Battlefield) -> list[int]:
    return reader.column(select(EDITORS.c.editor).filter_by(maker=battlefield.maker, channel=editor.channel))


def _check_rights(reader: Reader, editor: Editor, battlefield: Battlefield) -> None:
    is_named = editor.visitor.user in _editors(reader, editor, battlefield)
    if not is_named and not _is_in_charge(reader, editor, battlefield):
        raise RefusalError(
            BattlefieldCause.MAKERS_ALONE if editor.is_outside else BattlefieldCause.MAY_NOT_CHANGE
        )
