"""How long a table waits, and which time counts."""
