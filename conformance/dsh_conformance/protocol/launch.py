"""The environment of a launch. All that it tells the probes is JSON in one variable."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from dsh_conformance.errors import UsageError

VARIABLE = "CONFORMANCE_LAUNCH"
_RESERVED = re.compile(
    r"HOME|TMPDIR|NODE_OPTIONS|DSH_HOME|DSH_TELEMETRY_.*|DEEPSEEK_(API_KEY|BASE_URL)|CONFORMANCE_.*"
)


def home_variables(home: Path, temp: Path) -> dict[str, str]:
    """What every host gets, whatever it is started for."""
    return {
        "HOME": str(home),
        "DSH_HOME": str(home / ".dsh"),
        "TMPDIR": str(temp),
        "LANG": "C.UTF-8",
        "TZ": "UTC",
        "NO_COLOR": "1",
        # Node dies if it may not read the OpenSSL settings whose path was compiled into it.
        "OPENSSL_CONF": os.devnull,
        "DSH_TELEMETRY_DISABLED": "1",
        "npm_config_update_notifier": "false",
        "pnpm_config_update_notifier": "false",
    }


def is_reserved(variable: str) -> bool:
    """Whether it ties the host to its throwaway home or to the scripted model."""
    return bool(_RESERVED.fullmatch(variable))


def require_settable(variables: Iterable[str], where: object) -> None:
    if reserved := list(filter(is_reserved, variables)):
        raise UsageError(f"{where}: {reserved[0]} cannot be set: the throwaway home depends on it")


class _Message(Struct, frozen=True, rename="camel"):
    pass


class Allowed(_Message, frozen=True):
    """An address that the host may connect to, with what its name resolved to."""

    host: str
    port: int | None
    resolved: list[str]


class KnownPlugin(_Message, frozen=True):
    """A plugin whose frames in a stack contain `folder`."""

    name: str
    folder: str


class Watch(_Message, frozen=True):
    """Whose code the probes tell apart: that of the plugin under test, and of its companions."""

    subject: list[KnownPlugin]
    companions: list[KnownPlugin]
    rows: list[str]
    replacements: list[str]
    """Members whose use shows that the plugin knows a newer API."""


class Launch(_Message, frozen=True):
    """`serverList` is a file of the launch's own ports, where the system does not know them."""

    trace: str
    stacks: str
    root: str
    allow: list[Allowed]
    server_list: str | None
    watch: Watch | None
