"""Game nights in chat."""
