"""The schema's version, and bringing a database up to it. An Alembic revision's id is its number."""

import secrets
from pathlib import Path

from sqlalchemy import Connection

from bot.db.schema import FACTS, METADATA, VERSION
from bot.db.triggers import TRIGGERS

MIGRATIONS = Path(__file__).with_name("migrations")


def newest_version() -> int:
    return len(list(MIGRATIONS.glob("versions/*.py")))


def upgrade(connection: Connection, version: int) -> None:
    """Within the caller's transaction. Version 0 is an empty database."""
    if version == 0:
        _create(connection)
        return
    # Imported here, as most starts have nothing to migrate and need not pay for it.
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    if version == 1:  # Those files have no table of Alembic's.
        command.stamp(settings, "1")
    command.upgrade(settings, "head")


def _create(connection: Connection) -> None:
    METADATA.create_all(connection, checkfirst=False)
    for statement in TRIGGERS[connection.dialect.name]:
        connection.exec_driver_sql(statement)
    connection.execute(VERSION.insert().values(version_num=str(newest_version())))
    connection.execute(FACTS.insert().values(name="trace_key", value=secrets.token_hex(32)))
