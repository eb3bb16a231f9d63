"""The least that discord.py accepts for each of Discord's objects."""

_LONG_AGO = "2020-01-01T00:00:00+00:00"


def user(user_id, name, *, bot=False):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": bot}


def bot_user(application_id):
    return user(application_id, "Wingbean", bot=True)


def application(application_id):
    return {
        "id": str(application_id),
        "name": "Wingbean",
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(1, "Ann"),
        "verify_key": "",
        "flags": 0,
    }


def ready(application_id, session_id, shard, gateway_url, servers):
    return {
        "user": bot_user(application_id),
        "application": {"id": str(application_id), "flags": 0},
        "guilds": [{"id": str(server), "unavailable": True} for server in servers],
        "session_id": session_id,
        "shard": shard,
        "resume_gateway_url": gateway_url,
    }


def guild(server, channels):
    return {
        "id": str(server),
        "name": "Club",
        "unavailable": False,
        "roles": [{"id": str(server), "name": "@everyone"}],
        "channels": [channel(server, each) for each in channels],
    }


def channel(server, channel_id):
    return {"id": str(channel_id), "guild_id": str(server), "type": 0, "name": "games", "position": 0}


def member(person):
    return {"user": person, "roles": [], "flags": 0, "joined_at": _LONG_AGO, "permissions": "0"}


def message(message_id, server, channel_id, author):
    return {
        "id": str(message_id),
        "guild_id": str(server),
        "channel_id": str(channel_id),
        "author": author,
        "type": 0,
        "content": "",
        "flags": 0,
        "timestamp": _LONG_AGO,
        "components": [],
        "mentions": [],
    }


def interaction(interaction_id, application_id, channel, person, kind, data):
    return {
        "id": str(interaction_id),
        "token": f"answer-{interaction_id}",
        "application_id": str(application_id),
        "version": 1,
        "type": kind,
        "data": data,
        "guild_id": str(channel.server),
        "channel": {"id": str(channel.id), "type": 0, "name": "games", "position": 0},
        "member": member(person),
        "app_permissions": str(channel.permissions.value),
        "attachment_size_limit": 10 << 20,
    }


def command(name, options):
    group, subcommand = name.split()
    kinds = {str: 3, int: 4, bool: 5}
    values = [{"name": key, "type": kinds[type(value)], "value": value} for key, value in options.items()]
    return {
        "id": "1",
        "type": 1,
        "name": group,
        "options": [{"name": subcommand, "type": 1, "options": values}],
    }
