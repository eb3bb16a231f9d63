"""The forms behind sight checks' buttons."""

from sqlalchemy import select

from bot.battlefields import outside
from bot.battlefields.forms import Form, Source
from bot.battlefields.refusals import BattlefieldCause
from bot.db.database import Database
from bot.db.operations import Reader, Transaction, read, transaction
from bot.db.paging import delete_in_batches
from bot.db.schema import BATTLEFIELDS, CHECKS
from bot.members import servers, tombstones
from bot.members.accounts import Visitor
from bot.members.calendar import DAY
from bot.refusal import RefusalError

DAYS_KEPT = 90


@transaction
def keep(tx: Transaction, author: Visitor, form: Form, now: float) -> int:
    """A copy is refused if its source has changed, as it might bring back what an erasure has removed."""
    outside.take_turn(tx, author.server)
    if form.source and not _is_unchanged(tx, form.source):
        raise RefusalError(BattlefieldCause.SCENE_HAS_CHANGED)
    servers.register(tx, author.server)
    outside.note_use(tx, author.server, author.user, form.authors.values(), now)
    digest, asked = tombstones.keyed_hash(tx, author.user), form.model_dump_json(exclude_defaults=True)
    return tx.insert(CHECKS, server=author.server, author=digest, saved=now, form=asked)


def _is_unchanged(reader: Reader, source: Source) -> bool:
    key, text = CHECKS.c["id", "form"] if source.is_check else BATTLEFIELDS.c["version", "scene"]
    return bool(reader.value(select(text).where(key == source.number)) == source.text)


def _recall(reader: Reader, server: int, number: int) -> Form:
    kept = reader.value(select(CHECKS.c.form).filter_by(server=server, id=number))
    if kept is None:
        raise RefusalError(BattlefieldCause.CHECK_IS_GONE, days=DAYS_KEPT)
    return Form.model_validate_json(kept).model_copy(update={"source": Source(True, number, kept)})


recall = read(_recall)


@transaction
def settle_die(
    tx: Transaction, server: int, number: int, roll: int, *, for_cover: bool = False
) -> tuple[Form, int, bool]:
    """The form, its die, and whether that is this roll. The first roll stands."""
    form, die = _recall(tx, server, number), CHECKS.c.cover_die if for_cover else CHECKS.c.die
    row = CHECKS.c.id == _holding_the_die(tx, form, number)
    is_first = tx.run(CHECKS.update().where(row, die.is_(None)).values({die: roll}))
    return form, tx.value(select(die).where(row)), bool(is_first)


@read
def with_its_die(reader: Reader, server: int, number: int) -> tuple[Form, int | None]:
    form = _recall(reader, server, number)
    return form, reader.value(select(CHECKS.c.die).filter_by(id=_holding_the_die(reader, form, number)))


def _holding_the_die(reader: Reader, form: Form, number: int) -> int:
    return form.shares_die_of if reader.has(CHECKS, id=form.shares_die_of) else number


async def drop_expired(database: Database, now: float) -> None:
    is_own = database.shards.owning(CHECKS.c.server)
    await delete_in_batches(database, CHECKS, CHECKS.c.saved < now - DAYS_KEPT * DAY, is_own)
