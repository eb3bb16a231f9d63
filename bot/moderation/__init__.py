"""A moderator's correction, from its preview to all that it does to tables and game nights."""
