"""The default database: one SQLite file, through aiosqlite."""
