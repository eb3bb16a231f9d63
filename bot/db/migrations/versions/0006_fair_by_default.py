"""What version 6 adds. Each function makes one change."""

import sqlalchemy as sa
from alembic import op

from bot.db.types import BYTES, FLAG, INTEGER, TEXT, TIME

revision = "6"
down_revision = "5"


def upgrade() -> None:
    _keep_servers_in_use()
    _add_time_zones()
    _add_usernames()
    _keep_bars_and_deficits_across_erasures()
    _note_departures_and_announcements()
    _track_every_ping()


def _keep_servers_in_use() -> None:
    """Restart the count to deletion of each server that was used after the bot was found to be missing."""
    op.execute(
        "UPDATE servers SET removed = NULL WHERE removed IS NOT NULL AND NOT deleting AND ("
        " EXISTS (SELECT 1 FROM transfers WHERE server = servers.id AND at > servers.removed"
        "  AND reason IN ('start', 'daily', 'gift', 'hold', 'adjustment', 'reversal'))"
        " OR EXISTS (SELECT 1 FROM sight_forms WHERE server = servers.id AND saved > servers.removed))"
    )


def _add_time_zones() -> None:
    """Record when the day of each daily claim ended, and make room for the week that a game counted in."""
    for table in ("members", "traces"):
        op.add_column(table, sa.Column("claimed_until", INTEGER, nullable=False, server_default=sa.text("0")))
        op.execute(f"UPDATE {table} SET claimed_until = (claimed + 1) * 86400 WHERE claimed != 0")
    op.add_column("seats", sa.Column("week", INTEGER))


def _add_usernames() -> None:
    op.add_column("members", sa.Column("username", TEXT, nullable=False, server_default=""))


def _keep_bars_and_deficits_across_erasures() -> None:
    op.add_column("ratings", sa.Column("deficit", INTEGER, nullable=False, server_default=sa.text("0")))
    night = sa.ForeignKey("nights.id", ondelete="CASCADE")
    op.create_table(
        "night_bars",
        sa.Column("digest", BYTES, primary_key=True, autoincrement=False),
        sa.Column("night", INTEGER, night, primary_key=True, autoincrement=False),
        sa.Column("status", TEXT, nullable=False),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    op.create_index("night_bars_by_night", "night_bars", ["night"])


def _note_departures_and_announcements() -> None:
    op.add_column("entrants", sa.Column("left_server", FLAG, nullable=False, server_default=sa.false()))
    gift = sa.ForeignKey("transfers.id", ondelete="CASCADE")
    op.create_table(
        "announcements",
        sa.Column("transfer", INTEGER, gift, primary_key=True, autoincrement=False),
        *(sa.Column(name, INTEGER, nullable=False) for name in ("channel", "message")),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )


def _track_every_ping() -> None:
    """Replace a table's one reminder with a list of pings, and make room for its wait for a thread."""
    op.add_column("tables", sa.Column("pings", TEXT))
    op.add_column("tables", sa.Column("thread_due", TIME))
    # A Start's warning had a number below 0. That matches no turn, so the warning is deleted.
    op.execute(
        sa.text(
            "UPDATE tables SET pings = :subject || pinged || :channel || channel || :message"
            " || coalesce(CAST(ping AS TEXT), 'null') || '}]' WHERE pinged IS NOT NULL AND wake IS NOT NULL"
        ).bindparams(subject='[{"subject":"turn:', channel='","channel":', message=',"message":')
    )
    op.drop_column("tables", "ping")
    op.drop_column("tables", "pinged")
