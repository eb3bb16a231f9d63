"""Discord's rate limits, and the headers in which every answer reports them."""

import math
import time
import zlib
from dataclasses import dataclass
from typing import NamedTuple

from tests.support.standin.messages import ApiError

THREADS = "POST /channels/{channel}/threads"
POSTS = "POST /channels/{channel}/messages"
EDITS = "PATCH /channels/{channel}/messages/{message}"


class Limit(NamedTuple):
    calls: int
    seconds: float


_UNREACHABLE = Limit(10_000, 1)
"""The limit of a route that was given none, so that only a test that asks for a wait has one."""


@dataclass
class _Window:
    calls: int
    remaining: int
    resets: float


def refusal_headers(body, scope="user"):
    """Return the headers that a 429 with this body has and other answers lack."""
    headers = {"Retry-After": str(math.ceil(body["retry_after"])), "X-RateLimit-Scope": scope}
    if body.get("global"):
        headers |= {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
    return headers


class RateLimits:
    """Counts the calls to each route, separately for each channel, server or interaction."""

    def __init__(self):
        self.by_route = {THREADS: Limit(50, 300)}
        self.refused = []
        """The route of each call that was over its limit."""
        self._windows = {}
        self._blocks = {}

    def leave(self, route, owner, calls, seconds):
        """Allow only this many more calls for so many seconds, as the headers will say."""
        window = self._window(route, str(owner))
        window.remaining, window.resets = calls, time.time() + seconds

    def block(self, route, owner, seconds):
        """Refuse calls for so many seconds by a quota that the headers of ordinary answers do not show."""
        self._blocks[route, str(owner)] = time.time() + seconds

    def spend(self, route, owner, headers):
        """Count a call and fill in its answer's headers. Raises a 429 if the call is over the limit."""
        window, now = self._window(route, owner), time.time()
        blocked_for = self._blocks.get((route, owner), 0) - now
        is_spent = not window.remaining
        window.remaining -= not is_spent and blocked_for <= 0
        headers |= {
            "X-RateLimit-Limit": str(window.calls),
            "X-RateLimit-Remaining": str(window.remaining),
            "X-RateLimit-Reset": f"{window.resets:.3f}",
            "X-RateLimit-Reset-After": f"{window.resets - now:.3f}",
            "X-RateLimit-Bucket": f"{zlib.crc32(route.encode()):08x}",
        }
        if is_spent or blocked_for > 0:
            self.refused.append(route)
            body = {
                "retry_after": round(window.resets - now if is_spent else blocked_for, 3),
                "global": False,
            }
            headers |= refusal_headers(body, "user" if is_spent else "shared")
            raise ApiError(429, **body)

    def _window(self, route, owner):
        window, now = self._windows.get((route, owner)), time.time()
        if window is None or window.resets <= now:
            calls, seconds = self.by_route.get(route, _UNREACHABLE)
            window = self._windows[route, owner] = _Window(calls, calls, now + seconds)
        return window
