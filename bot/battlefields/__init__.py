"""Saved Kings of War scenes and sight checks, and who may change them."""
