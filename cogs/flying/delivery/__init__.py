"""Keeping each table's message shown and up to date."""
