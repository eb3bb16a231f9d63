"""The first schema."""

import re
from pathlib import Path

from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    script = Path(__file__).with_suffix(".sql").read_text("utf-8")
    # A statement ends at a semicolon that no line of a trigger's body follows.
    for statement in re.split(r";\n(?! |END)", script):
        op.get_bind().exec_driver_sql(statement)
