"""Short ways to set up accounts in a real database."""

import secrets
import subprocess
import sys

from bot.db import scrubbing
from bot.economy import corrections, gifts, ledger
from bot.economy.corrections import Correction
from bot.economy.gifts import Gift
from bot.economy.ledger import Reason, Transfer
from bot.members import accounts, servers
from bot.members.accounts import Visitor
from bot.privacy import erasure

SERVER = 1
NOW = 1_800_000_000.0  # A Friday, 08:00 UTC.


async def enrol(database, *users, server=SERVER):
    """An account for each user id."""
    return [(await accounts.greet(database, Visitor(server, u, f"user {u}"), NOW)).account for u in users]


async def configure(database, server=SERVER, **changes):
    settings = (await servers.settings(database.reader, server)).model_copy(update=changes)
    await database.write(lambda tx: servers.save_settings(tx, server, settings))


async def award(database, account, beans):
    """Beans that are no grant, and so can be given away."""

    async def work(tx):
        server = await tx.value("SELECT server FROM accounts WHERE id = ?", (account,))
        key = f"award:{await tx.value('SELECT max(id) FROM transfers')}"
        prize = Transfer(key, await ledger.house(tx, server), account, beans, Reason.ADJUSTMENT)
        await ledger.post(tx, server, prize, NOW)

    await database.write(work)


async def free(database, *accounts):
    return [(await ledger.balance(database.reader, account)).free for account in accounts]


async def sql(database, statement, *parameters):
    await database.write(lambda tx: tx.run(statement, parameters))


async def give(database, giver, receiver, amount, server=SERVER):
    """Gives the number of the gift's entry."""
    gift = Gift(giver, receiver, amount, secrets.token_hex(8))
    await database.write(lambda tx: gifts.give(tx, server, gift, NOW))
    return await database.reader.value("SELECT id FROM transfers WHERE key = ?", (f"gift:{gift.token}",))


async def correct(database, moderator, action, subject, beans=0, note="because", server=SERVER):
    wanted = Correction(server, moderator, action, subject, note, beans)
    drafted, _plan = await database.write(lambda tx: corrections.draft(tx, wanted, NOW))
    return await database.write(lambda tx: corrections.confirm(tx, server, drafted.id, NOW))


async def erase(database, account):
    erased = await database.write(lambda tx: erasure.erase(tx, account, NOW))
    await scrubbing.scrub(database)
    return erased


def bytes_on_disk(database):
    """The file and its WAL. Another process reads them, as closing a file here would drop SQLite's locks."""
    script = "import sys; [sys.stdout.buffer.write(open(name, 'rb').read()) for name in sys.argv[1:]]"
    names = [str(database.path), f"{database.path}-wal"]
    return subprocess.run([sys.executable, "-Sc", script, *names], check=True, capture_output=True).stdout


def forms_of(user, name):
    """An id as SQLite stores an integer and as text, and a name."""
    return [user.to_bytes(8, "big"), str(user).encode(), name.encode()]
