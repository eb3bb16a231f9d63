"""Keeps a process from reaching anything but this machine."""

import ipaddress
import sys


def allow_only_loopback():
    sys.addaudithook(_refuse_the_network)


def _is_loopback(host):
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host in (None, "localhost")


def _refuse_the_network(event, arguments):
    if event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event == "socket.getaddrinfo":
        host = arguments[0]
    else:
        return
    if not _is_loopback(host):
        raise RuntimeError(f"tests may reach only loopback, not {host}")
