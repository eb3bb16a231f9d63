"""The baseline: an SQLite file of version 1. A new database is made from `bot.db.schema`, and skips it."""

revision = "1"
down_revision = None
