"""Connections, the schema, migrations and backups. Only this package knows which database it is."""
