"""What the user can choose about a launch."""

import os

import msgspec

from dsh_conformance.errors import UsageError
from dsh_conformance.system.limits import Address

PUBLIC_ENDPOINT = "https://api.deepseek.com"


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    timeout: float = 30
    """The deadline of each wait, in seconds."""
    keep: bool = False
    verbose: bool = False
    live: bool = False
    allow: tuple[Address, ...] = ()
    unconfined: bool = False


def live_environment() -> tuple[dict[str, str], Address]:
    """The user's own key and endpoint. They are read where they are used, so no job holds them."""
    if not os.environ.get("DEEPSEEK_API_KEY", "").strip():
        raise UsageError("--live needs DEEPSEEK_API_KEY in the environment")
    names = ("DEEPSEEK_API_KEY", "DEEPSEEK_BASE_URL", "NODE_EXTRA_CA_CERTS")
    environment = {name: os.environ[name] for name in names if os.environ.get(name)}
    return environment, Address.parse(environment.get("DEEPSEEK_BASE_URL", PUBLIC_ENDPOINT))
