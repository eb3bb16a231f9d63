"""A real PgBouncer in front of a test's database."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from pydantic import SecretStr

from tests.support.certificates import self_signed
from tests.support.databases import with_parts
from tests.support.ports import free_port


class Pool(NamedTuple):
    location: SecretStr
    certificate: Path
    """It is self-signed, and names `localhost`."""


@contextmanager
def pgbouncer(location, mode, **settings):
    """Run a pool in this mode, with PgBouncer's defaults for all that `settings` leaves out."""
    url, port = urlsplit(location.get_secret_value()), free_port()
    with TemporaryDirectory() as name:
        folder = Path(name)
        certificate, key = self_signed(folder)
        settings = {
            "pool_mode": mode,
            "listen_addr": "127.0.0.1",
            "listen_port": port,
            "unix_socket_dir": "",
            "auth_type": "scram-sha-256",
            "auth_file": "users",
            "client_tls_sslmode": "allow",
            "client_tls_cert_file": certificate,
            "client_tls_key_file": key,
            "log_connections": 0,
            "log_disconnections": 0,
            **settings,
        }
        lines = ["[databases]", f"* = host={url.hostname} port={url.port or 5432}", "[pgbouncer]"]
        (folder / "pool.ini").write_text(
            "\n".join([*lines, *(f"{k} = {v}" for k, v in settings.items()), ""])
        )
        (folder / "users").write_text(f'"{url.username}" "{unquote(url.password)}"\n')
        user = "nobody" if os.geteuid() == 0 else None  # PgBouncer refuses to run as root.
        if user:
            for path in (folder, *folder.iterdir()):
                shutil.chown(path, user)
        command = ["pgbouncer", "pool.ini"]
        with subprocess.Popen(command, cwd=folder, user=user, stderr=subprocess.PIPE, text=True) as process:
            try:
                assert any("process up" in line for line in process.stderr), "PgBouncer did not start"
                yield Pool(with_parts(location, host="localhost", port=port), certificate)
            finally:
                process.kill()
