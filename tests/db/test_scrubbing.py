"""The scrub writes into SQLite's file itself, so these try hard to make it write to the wrong byte."""

import asyncio
import random
import struct
from io import FileIO

import numpy as np
import pytest

from bot.db.database import Database
from bot.db.sqlite import scrubbing
from bot.db.sqlite.pages import Pages
from tests.support.databases import outside
from tests.support.stored import bytes_on_disk, raw

pytestmark = pytest.mark.only_on("sqlite")


class Notes:
    """Indexed rows of every size, up to several pages, and what they ought to be."""

    def __init__(self, seed):
        self.rng, self.kept, self.gone = random.Random(seed), {}, set()

    def create(self, tx):
        tx.run(raw("CREATE TABLE notes (id INTEGER PRIMARY KEY, mark BLOB, filling BLOB)"))
        tx.run(raw("CREATE INDEX notes_by_mark ON notes (mark)"))

    def _filling(self):
        # Each starts as a b-tree page does, in case an overflow page should be taken for one.
        size = self.rng.choice((1, 5, 20, 60, 2000))
        return bytes([self.rng.choice((2, 5, 10, 13)), 0, 0, 0, 0, 15, 0]) * self.rng.randint(0, size)

    def churn(self, tx, changes=30):
        for _ in range(changes):
            number = self.rng.randrange(1500)
            if number not in self.kept:
                self.kept[number] = self.rng.randbytes(12), self._filling()
                tx.run(raw("INSERT INTO notes VALUES (?, ?, ?)", number, *self.kept[number]))
            elif self.rng.random() < 0.5:
                self.kept[number] = self.kept[number][0], self._filling()
                tx.run(raw("UPDATE notes SET filling = ? WHERE id = ?", self.kept[number][1], number))

    def erase(self, tx):
        for number in self.rng.sample(sorted(self.kept), len(self.kept) // 2):
            self.gone.add(self.kept.pop(number)[0])
            tx.run(raw("DELETE FROM notes WHERE id = ?", number))
        scrubbing.call_for_scrub(tx)

    def left_in(self, database):
        """Return the erased marks that the file holds. Only one whose start is there needs a search."""
        data = bytes_on_disk(database)
        at_every_offset = np.ndarray(len(data) - 3, "<u4", data, strides=1)
        starts = {mark: int.from_bytes(mark[:4], "little") for mark in self.gone}
        wanted = np.array([*starts.values()], "<u4")
        present = set(wanted[np.isin(wanted, at_every_offset)].tolist())
        return {mark for mark, start in starts.items() if start in present and mark in data}

    def check(self, location):
        with outside(location) as run:
            assert run("PRAGMA integrity_check") == [("ok",)]
            assert {row[0]: row[1:] for row in run("SELECT * FROM notes")} == self.kept


async def erased_notes(database, seed):
    notes = Notes(seed)
    await database.transaction(notes.create)
    await database.transaction(notes.churn, 2500)
    await database.transaction(notes.erase)
    return notes


@pytest.mark.parametrize("seed", range(3))
async def test_it_leaves_no_copy_and_changes_no_row_while_others_write(database, monkeypatch, seed):
    monkeypatch.setattr(scrubbing, "PAGES_IN_A_BATCH", 20)
    notes = await erased_notes(database, seed)
    for _round in range(3):
        scrub, writes = asyncio.create_task(database.scrub()), 0
        while not scrub.done():
            await database.transaction(notes.churn)
            writes += 1
        assert (scrub.result(), notes.left_in(database)) == (True, set())
        assert writes > 5
        notes.check(database.location)
        await database.transaction(notes.erase)


async def test_without_it_copies_stay(database):
    notes = await erased_notes(database, 0)
    with outside(database.location) as run:
        assert run("PRAGMA wal_checkpoint(TRUNCATE)") == [(0, 0, 0)]
    assert notes.left_in(database)


async def test_one_that_was_cut_short_is_done_after_a_restart(location, monkeypatch):
    monkeypatch.setattr(scrubbing, "PAGES_IN_A_BATCH", 1)
    async with Database(location) as database:
        notes = await erased_notes(database, 0)
        scrub = asyncio.create_task(database.scrub())
        for _ in range(5):
            await database.transaction(lambda _tx: None)
        scrub.cancel()
        await asyncio.wait([scrub])
        assert notes.left_in(database)
    monkeypatch.undo()
    async with Database(location) as database:
        assert await database.scrub()
        assert notes.left_in(database) == set()
    notes.check(location)


async def test_a_page_whose_header_is_wrong_is_left_alone(location):
    async with Database(location):
        pass
    with outside(location) as run:
        run("CREATE TABLE notes AS SELECT 'still needed'")
        ((number,),) = run("SELECT rootpage FROM sqlite_schema WHERE name = 'notes'")
    with FileIO(location, "r+") as file:
        pages = Pages(file)
        file.seek((number - 1) * pages.size + 5)
        file.write(struct.pack(">H", pages.size))  # It says that the cells start at the page's end.
        assert not pages.zero_unused({number})
    assert b"still needed" in location.read_bytes()
