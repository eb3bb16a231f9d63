"""PostgreSQL through asyncpg, which several processes can share. It needs the `postgres` extra."""
