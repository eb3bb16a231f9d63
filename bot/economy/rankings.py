"""A server's leaderboards. Equal scores share a rank, and the next rank is skipped."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from sqlite3 import Row

from bot.db.operations import Reader, read
from bot.db.paging import Page
from bot.members.calendar import week_of

PAGE_SIZE = 10


class Ranking(StrEnum):
    BEANS = "beans"
    WINS = "wins"
    WEEK = "week"


@dataclass(frozen=True)
class Place:
    rank: int
    user: int
    name: str
    score: int


@dataclass(frozen=True)
class Leaderboard:
    page: Page
    places: list[Place]
    ranked: int
    """How many members it has in all."""
    own: Place | None
    """None for an asker who has no win, or no winnings or losses this week."""


# Each is answered from one index. `?1` is the server and `?2` the week.
# With `wins > 0`, SQLite would search by that bound and not by a closer one.
_SCORES = {
    Ranking.BEANS: "SELECT id, balance + held FROM accounts WHERE server = ?1 AND kind = 'member'",
    Ranking.WINS: "SELECT id, wins FROM accounts WHERE server = ?1 AND kind = 'member' AND wins != 0",
    Ranking.WEEK: "SELECT account, beans FROM winnings WHERE server = ?1 AND week = ?2",
}


@read
def leaderboard(
    reader: Reader,
    server: int,
    ranking: Ranking,
    page_number: int,
    asker: int,
    now: float,
    absent: Sequence[int] = (),
) -> Leaderboard:
    """`absent` are the Discord ids of those who have left the server, and hold no place meanwhile."""
    query = "SELECT account FROM members WHERE server = ? AND user IN (SELECT value FROM json_each(?))"
    left_out = reader.column(query, server, json.dumps(absent))
    scores = (
        "WITH everyone (account, score, week) AS NOT MATERIALIZED"
        f" (SELECT *, ?2 FROM ({_SCORES[ranking]})), scores AS NOT MATERIALIZED"
        f" (SELECT * FROM everyone WHERE account NOT IN ({', '.join(map(str, left_out))}))"
    )

    def select(query: str, *values: int) -> list[Row]:
        return reader.all(f"{scores} SELECT {query}", server, week_of(now), *values)

    def count(condition: str, *values: int) -> int:
        return int(select(f"count(*) FROM scores WHERE {condition}", *values)[0][0])

    ranked = count("true")
    page = Page.nearest(page_number, ranked, PAGE_SIZE)
    shown = "SELECT account, score FROM scores ORDER BY score DESC, account LIMIT ?3 OFFSET ?4"
    named = f"user, name, score, account FROM ({shown}) JOIN members USING (account)"
    rows = select(f"{named} ORDER BY score DESC, account", page.size, page.offset)
    places: list[Place] = []
    for position, row in enumerate(rows, page.offset + 1):
        if not places:
            # Counting the ties on earlier pages is quicker than counting everyone ahead.
            rank = position - count("score = ?3 AND account < ?4", row["score"], row["account"])
        elif row["score"] != places[-1].score:
            rank = position
        places.append(Place(rank, *row[:3]))
    own = select("user, name, score FROM scores JOIN members USING (account) WHERE account = ?3", asker)
    own_place = Place(1 + count("score > ?3", own[0]["score"]), *own[0]) if own else None
    return Leaderboard(page, places, ranked, own_place)
