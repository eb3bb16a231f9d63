"""Whether a charge is legal, and by what path."""
