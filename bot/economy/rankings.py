"""A server's leaderboards. Equal scores share a rank, and the next rank is skipped."""

from dataclasses import dataclass
from enum import StrEnum

from bot.db.database import Reader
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
    account: int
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


async def leaderboard(
    reader: Reader, server: int, ranking: Ranking, page_number: int, asker: int, now: float
) -> Leaderboard:
    scores = (
        f"WITH scores (account, score, week) AS NOT MATERIALIZED (SELECT *, ?2 FROM ({_SCORES[ranking]}))"
    )
    scope = (server, week_of(now))

    async def count(condition: str, *values: int) -> int:
        return int(
            await reader.value(f"{scores} SELECT count(*) FROM scores WHERE {condition}", scope + values)
        )

    ranked = await count("true")
    page = Page.nearest(page_number, ranked, PAGE_SIZE)
    rows = await reader.all(
        f"{scores} SELECT account, name, score"
        " FROM (SELECT account, score FROM scores ORDER BY score DESC, account LIMIT ?3 OFFSET ?4)"
        " JOIN members USING (account) ORDER BY score DESC, account",
        (*scope, page.size, page.offset),
    )
    places: list[Place] = []
    for position, row in enumerate(rows, page.offset + 1):
        if not places:
            # Counting the ties on earlier pages is quicker than counting everyone ahead.
            rank = position - await count("score = ?3 AND account < ?4", row["score"], row["account"])
        elif row["score"] != places[-1].score:
            rank = position
        places.append(Place(rank, *row))
    own = await reader.one(
        f"{scores} SELECT account, name, score FROM scores JOIN members USING (account) WHERE account = ?3",
        (*scope, asker),
    )
    own_place = Place(1 + await count("score > ?3", own["score"]), *own) if own else None
    return Leaderboard(page, places, ranked, own_place)
