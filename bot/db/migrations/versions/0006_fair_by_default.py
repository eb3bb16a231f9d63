"""What version 6 adds. Each function makes one change."""

import sqlalchemy as sa
from alembic import op

from bot.db.types import INTEGER

revision = "6"
down_revision = "5"


def upgrade() -> None:
    _keep_servers_in_use()
    _add_time_zones()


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
