"""What Linux says that processes have used."""

import os
import re
from contextlib import suppress
from pathlib import Path

_PARENT, _TIMES = 1, slice(11, 15)


def _status(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def with_children(pid):
    family = [pid]
    for other in filter(str.isdecimal, os.listdir("/proc")):  # noqa: PTH208
        with suppress(OSError):  # It has just ended.
            if int(_status(other)[_PARENT]) == pid:
                family.append(int(other))
    return family


def processor_seconds(pid):
    """Of every thread of the process and of its children, those that have ended included."""
    ticks = 0
    for each in with_children(pid):
        with suppress(OSError):
            ticks += sum(map(int, _status(each)[_TIMES]))
    return ticks / os.sysconf("SC_CLK_TCK")


def megabytes(pid, field="VmRSS"):
    """Of the process and its children."""
    statuses = (Path(f"/proc/{each}/status").read_text() for each in with_children(pid))
    return sum(int(re.search(rf"{field}:\s*(\d+)", status)[1]) for status in statuses) * 1024 / 1e6


def postgres_server(backend):
    """The process that a connection's own was forked from, or None if that is not on this machine."""
    with suppress(OSError):
        if Path(f"/proc/{backend}/comm").read_text().strip() == "postgres":
            return int(_status(backend)[_PARENT])
    return None
