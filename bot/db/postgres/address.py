"""A PostgreSQL URL, and the same with no password."""

import re
from urllib.parse import urlsplit

from pydantic import SecretStr

from bot.db.errors import Fault, StorageError

_SCHEME = re.compile(r"(?i)^postgres(ql)?(\+asyncpg)?://")


class Address:
    def __init__(self, url: SecretStr) -> None:
        """Raises `StorageError`."""
        text, has_scheme = _SCHEME.subn("postgresql://", url.get_secret_value())
        try:
            parts = urlsplit(text)
            _ = parts.port
        except ValueError:
            parts = None
        # An @, /, ? or # in a password ends it early, and the rest would be shown as a host or a name.
        if (
            not has_scheme
            or not parts
            or text.count("@") > ("@" in parts.netloc)
            or re.search(r"[\s#]", text)
        ):
            raise StorageError(Fault.GARBLED_URL, "DATABASE_URL")
        self.url = SecretStr(text)
        user = f"{parts.username}@" if parts.username else ""
        self.place = f"postgresql://{user}{parts.netloc.rpartition('@')[2]}{parts.path}"
