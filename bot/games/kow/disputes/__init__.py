"""A dispute at a real table, where the players know the types and have only a tape measure."""
