"""A scene as people type it, one piece a line."""
