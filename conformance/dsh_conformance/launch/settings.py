"""What the user can choose about a launch."""

import os
from typing import Self
from urllib.parse import urlsplit

import msgspec

from dsh_conformance.errors import UsageError

PUBLIC_ENDPOINT = "https://api.deepseek.com"


class Address(msgspec.Struct, frozen=True):
    host: str
    port: int | None = None
    """None stands for any port."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """From ``HOST``, ``HOST:PORT`` or a URL."""
        try:
            url = urlsplit(text if "://" in text else f"//{text}")
            port = url.port or {"http": 80, "https": 443}.get(url.scheme)
        except ValueError as error:
            raise UsageError(f"{text!r} is not HOST or HOST:PORT: {error}") from error
        if not url.hostname:
            raise UsageError(f"{text!r} is not HOST or HOST:PORT")
        return cls(url.hostname, port)


class Settings(msgspec.Struct, frozen=True):
    timeout: float = 30
    """The deadline of each wait, in seconds."""
    keep: bool = False
    live: bool = False
    allow: tuple[Address, ...] = ()
    subject: str | None = None
    """The directory of the memory plugin to judge, if not the reference one."""
    observer: str | None = None
    """The directory of a changed copy of the reference observer."""
    compile_cache: str | None = None
    tool_path: tuple[str, ...] = ()
    """Directories with pnpm and a Node for it, after the cell's Node on the host's PATH."""


def live_environment() -> tuple[dict[str, str], Address]:
    """The user's own key and endpoint. Read where they are used, so they never enter a plan."""
    if not os.environ.get("DEEPSEEK_API_KEY", "").strip():
        raise UsageError("--live needs DEEPSEEK_API_KEY in the environment")
    names = ("DEEPSEEK_API_KEY", "DEEPSEEK_BASE_URL", "NODE_EXTRA_CA_CERTS")
    environment = {name: os.environ[name] for name in names if os.environ.get(name)}
    return environment, Address.parse(environment.get("DEEPSEEK_BASE_URL", PUBLIC_ENDPOINT))
