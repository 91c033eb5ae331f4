"""Which platform this is, and whether hosts can run on it."""

import os
import platform
import signal
import sys

from dsh_conformance.errors import HarnessError

_AS_NODE_SAYS = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64"}


def name() -> str:
    """Such as ``linux-x64``."""
    machine = platform.machine().lower()
    return f"{sys.platform}-{_AS_NODE_SAYS.get(machine, machine)}"


def require_posix() -> None:
    has_calls = all(hasattr(os, call) for call in ("fork", "setsid", "getuid"))
    if sys.platform == "win32" or not has_calls or not hasattr(signal, "SIGHUP"):
        raise HarnessError(
            "hosts cannot be run on Windows; use WSL for this command. "
            "`log`, `report`, `init` and a `diff` of two reports work as they are"
        )
