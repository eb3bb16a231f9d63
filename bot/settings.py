"""The environment and `.env`, checked once at the start."""

import re
from enum import Enum, auto
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values
from pydantic import SecretStr, field_validator
from pydantic_settings import BaseSettings, InitSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict

from bot.decoding import decode

ENV_FILE = Path(".env")

# What comes along when a value is pasted from a web page or a word processor.
_WRAPPING = " \t\r\n\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\"'“”‘’"


class Mistake(Enum):
    UNREADABLE_FILE = auto()
    GARBLED_TOKEN = auto()
    GARBLED_PATH = auto()
    PATH_IS_A_FOLDER = auto()


class SettingsError(Exception):
    """Not a `ValueError`, which pydantic would wrap in a message that quotes the value: perhaps the token."""

    def __init__(self, mistake: Mistake) -> None:
        super().__init__(mistake.name)
        self.mistake = mistake


class Settings(BaseSettings):
    """The environment wins over `.env`. Raises `SettingsError`."""

    model_config = SettingsConfigDict(extra="ignore", env_ignore_empty=True)

    discord_token: SecretStr | None = None
    database_path: Path = Path("data/wingbean.db")

    @field_validator("discord_token")
    @classmethod
    def _bare_token(cls, pasted: SecretStr | None) -> SecretStr | None:
        text = pasted.get_secret_value() if pasted else ""
        token = re.sub(r"(?i)^bot\s+", "", text.strip(_WRAPPING))
        if not re.fullmatch(r"[\w.-]*", token, re.ASCII):
            raise SettingsError(Mistake.GARBLED_TOKEN)
        return SecretStr(token) if token else None

    @field_validator("database_path")
    @classmethod
    def _a_file(cls, pasted: Path) -> Path:
        # Between double quotes, the \n and \t of "C:\new\tables.db" have become a line break and a tab.
        if re.search(r"[\x00-\x1f]", str(pasted)):
            raise SettingsError(Mistake.GARBLED_PATH)
        try:
            path = Path(str(pasted).strip(_WRAPPING)).expanduser()
            bytes(path)  # Fails if the system's encoding lacks one of its letters.
            is_folder = path.is_dir()
        except (OSError, RuntimeError, UnicodeError):
            raise SettingsError(Mistake.GARBLED_PATH) from None
        if is_folder:
            raise SettingsError(Mistake.PATH_IS_A_FOLDER)
        return path

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        if not ENV_FILE.is_file():
            return init_settings, env_settings
        try:
            text = decode(ENV_FILE.read_bytes())
        except (OSError, UnicodeError):
            raise SettingsError(Mistake.UNREADABLE_FILE) from None
        in_file = dotenv_values(stream=StringIO(text, newline=None))
        stated = {name.lower(): value for name, value in in_file.items() if value}
        return init_settings, env_settings, InitSettingsSource(settings_cls, stated)
