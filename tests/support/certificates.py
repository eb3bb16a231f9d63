"""A certificate for a test's own server."""

import subprocess


def self_signed(folder):
    """Write a certificate for `localhost` and its key into the folder, and return both paths."""
    certificate, key = folder / "server.crt", folder / "server.key"
    request = "openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
    names = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    files = ["-out", certificate, "-keyout", key]
    subprocess.run([*request.split(), *names.split(), *files], check=True, capture_output=True)
    return certificate, key
