"""Which servers belong to this process."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, true

_LOW_BITS = 1 << 22


def shard_of(server: int, count: int) -> int:
    """As Discord assigns them."""
    return server // _LOW_BITS % count


@dataclass(frozen=True)
class Shards:
    """Some of the `count` that the whole bot has. With no count, this process is the whole bot."""

    ids: tuple[int, ...] = ()
    count: int = 0

    def own(self, server: int) -> bool:
        return not self.count or shard_of(server, self.count) in self.ids

    def owning(self, server: ColumnElement[int]) -> ColumnElement[bool]:
        """The same, as a query's condition."""
        return (server // _LOW_BITS % self.count).in_(self.ids) if self.count else true()


EVERY_SHARD = Shards()
