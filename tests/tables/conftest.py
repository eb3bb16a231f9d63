import random
from functools import partial

import pytest

from bot.economy import ledger
from bot.members import accounts
from bot.members.accounts import Visitor
from bot.tables import lobby, postings
from bot.tables.model import Terms
from bot.tables.service import TableService

SERVER = 1


class Room:
    """A service with four regulars, a clock that the test moves, and no Discord."""

    def __init__(self, database, seed=0):
        self.database = database
        self.time = 1000.0
        self.tables = TableService(database, lambda: self.time)
        self.tables.rng = random.Random(seed)
        self.people = [Visitor(SERVER, user, name) for user, name in enumerate(("Ann", "Bo", "Cy", "Di"), 1)]

    async def open(self, players=2, **terms):
        table = await self.tables.open(self.people[0], 1, Terms(**{"stake": 5, **terms}))
        for person in self.people[1:players]:
            table = await self.tables.change(table.id, person, lobby.join, enrol=True)
        return table

    def ready(self, table, person):
        return self.tables.change(table.id, person, partial(lobby.ready, terms_version=table.terms_version))

    async def start(self, table):
        for person in self.people[: len(table.accounts)]:
            table = await self.ready(table, person)
        await self.show(table.id)
        return table

    async def snapshot(self, table_id):
        return await postings.snapshot(self.database.reader, table_id)

    async def show(self, table_id):
        table = (await self.snapshot(table_id)).table
        await self.tables.note_posting(table, postings.Posting(message=1, shown=table.version))

    async def in_turn(self, table):
        member = (await self.snapshot(table.id)).members[table.seat_in_turn.account]
        return self.people[member.user - 1]

    async def balance(self, person):
        member = await accounts.find(self.database.reader, SERVER, person.user)
        return await ledger.balance(self.database.reader, member.account)


@pytest.fixture
def room(database):
    return Room(database)
