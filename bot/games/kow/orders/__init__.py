"""A turn's orders in players' words, and carrying them out."""
