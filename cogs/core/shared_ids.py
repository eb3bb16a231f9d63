"""The ids of buttons that one feature posts and another answers. Posted ones must keep working."""

OWN_CORRECTIONS = ("beans", "corrections")
"""It is followed by a table's number or 0, and a page."""
