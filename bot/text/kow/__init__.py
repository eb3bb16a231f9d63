"""Kings of War verdicts and faults, in words."""
