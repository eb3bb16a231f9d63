"""Game nights: rounds of Flying Chess tables that seat, score and end themselves."""
