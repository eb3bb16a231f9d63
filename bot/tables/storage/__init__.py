"""A table's rows, and the beans and results that are written with them."""
