"""A game night's messages."""
