"""Setting a simulated server's language, and its members'."""

from simcord import interactions

from tests.support.stored import configure


async def set_server_language(server, code):
    await configure(server.database, server.guild.id, language=code)
    return server


def set_members_language(monkeypatch, code):
    """SimCord gives every interaction the locale en-US."""
    in_english = interactions.base_payload

    def translated(*args, **options):
        record, payload = in_english(*args, **options)
        return record, payload | {"locale": code}

    monkeypatch.setattr(interactions, "base_payload", translated)
