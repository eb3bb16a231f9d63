"""From a file's bytes to its text."""

import webencodings


def decode(data: bytes) -> str:
    """UTF-8, or the UTF-16 that a byte-order mark announces, as Windows writes it. Raises `UnicodeError`."""
    return str(webencodings.decode(data, "utf-8", errors="strict")[0])
