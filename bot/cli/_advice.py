"""What went wrong on the host's machine, and what to do about it."""

import aiohttp
import discord

from bot.db.errors import Fault, StorageError
from bot.settings import ENV_FILE, Mistake, SettingsError
from bot.text.languages import N_, Language

_PORTAL = "https://discord.com/developers/applications"
_AUTHENTICATION_FAILED = 4004

_MISTAKES = {
    Mistake.UNREADABLE_FILE: N_("I cannot read {file}. Check its permissions, and save it as UTF-8."),
    Mistake.GARBLED_TOKEN: N_(
        "DISCORD_TOKEN has a space or a character that no token has. Paste it again, alone after the = sign."
    ),
    Mistake.GARBLED_PATH: N_(
        "DATABASE_PATH is not a path that I can use. Write it without quotes, as in data/wingbean.db, "
        "and choose a folder that this user may open."
    ),
    Mistake.PATH_IS_A_FOLDER: N_("DATABASE_PATH names a folder. Add a file name, as in data/wingbean.db."),
}

_FAULTS = {
    Fault.IN_USE: N_("Another program is using {path}, most likely Wingbean itself. Stop that one first."),
    Fault.NEWER: N_("{path} was written by a newer Wingbean. Upgrade this one, or restore an older backup."),
    Fault.FOREIGN: N_("{path} is another program's database. Set DATABASE_PATH to a different file."),
    Fault.DAMAGED: N_(
        "{path} is damaged, or is not a database. Keep a copy of it, then restore a backup "
        "or set DATABASE_PATH to a different file."
    ),
    Fault.FULL: N_("The disk that holds {path} is full. Free some space, then start me again."),
    Fault.UNWRITABLE: N_(
        "I cannot write to {path} ({detail}). Let this user write to the file and its folder, "
        "or set DATABASE_PATH to a different place."
    ),
    Fault.OLD_SQLITE: N_(
        "This Python has SQLite {detail}, and I need 3.37 or later. Install a newer Python."
    ),
}


class MissingTokenError(Exception):
    pass


def advice(_: Language, error: Exception) -> str | None:
    """None where the cause is this program, and only a traceback will help."""
    match error:
        case MissingTokenError():
            return _missing_token(_)
        case SettingsError():
            return _(_MISTAKES[error.mistake], file=ENV_FILE.absolute())
        case StorageError():
            return _(_FAULTS[error.fault], path=error.path.absolute(), detail=error.detail)
        case discord.DiscordException() if _is_rejected_token(error):
            return _(
                "Discord rejected DISCORD_TOKEN. Open your application at {portal}, choose Bot, then "
                "Reset Token, and use the new token. The client secret and the public key will not do.",
                portal=_PORTAL,
            )
        case discord.HTTPException() if error.status != 400:  # A bad request is this program's fault.
            return _("Discord answered with error {status}. Try again in a few minutes.", status=error.status)
        case discord.ConnectionClosed():
            return _("Discord closed the connection (code {code}). Start me again.", code=str(error.code))
        case aiohttp.ClientError() | ConnectionError() | TimeoutError():
            return _(
                "I cannot reach Discord ({detail}). Check this machine's internet connection and firewall.",
                detail=str(error) or type(error).__name__,
            )
        case discord.DiscordException() if isinstance(error.__cause__, Exception):
            return advice(_, error.__cause__)  # Such as a cog that could not load.
    return None


def _is_rejected_token(error: discord.DiscordException) -> bool:
    if isinstance(error, discord.ConnectionClosed):
        return error.code == _AUTHENTICATION_FAILED
    return isinstance(error, discord.LoginFailure)


def _missing_token(_: Language) -> str:
    file = ENV_FILE.absolute()
    if (misnamed := file.with_name(".env.txt")).exists() and not file.exists():
        return _("DISCORD_TOKEN is not set. Rename {file} to .env, without the .txt.", file=misnamed)
    return _(
        "DISCORD_TOKEN is not set. Get a token at {portal} (your application, Bot, Reset Token), "
        "and put the line DISCORD_TOKEN=your-token in {file}. See docs/hosting.md for each step, "
        "or try `make demo`, which needs no token.",
        portal=_PORTAL,
        file=file,
    )
