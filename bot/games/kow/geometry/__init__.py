"""Points, arcs and shadows on the table."""
