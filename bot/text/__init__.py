"""Languages, and the wording that chat and the terminal share."""
