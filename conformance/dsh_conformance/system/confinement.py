"""The ways in which an operating system can confine a process, and which of them works here."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from dsh_conformance.system.limits import Limits

PACKAGE_PARENT = Path(__file__).parents[2]
CAN_USE_BUBBLEWRAP = sys.platform == "linux"
PYTHON = os.path.realpath(sys.executable)


@dataclass(frozen=True)
class Wrapping:
    """How to start a command under some limits."""

    around_supervisor: tuple[str, ...] = ()
    around_command: tuple[str, ...] = ()
    watched: dict[str, Any] | None = None
    """The limits that the supervisor itself enforces."""


class Confinement(Protocol):
    name: str
    knows_own_servers: bool
    """Whether it can tell a server of the confined processes from another on this machine."""

    def wrap(self, limits: Limits) -> Wrapping: ...


class Unconfined:
    name = "none"
    knows_own_servers = False

    def wrap(self, limits: Limits) -> Wrapping:
        return Wrapping()


class Landlock:
    """Needs Linux 5.19, and neither root nor user namespaces."""

    name = "landlock"
    knows_own_servers = True

    def wrap(self, limits: Limits) -> Wrapping:
        return Wrapping(watched=_watched(limits, landlock=True))


class Bubblewrap:
    """For a kernel without Landlock. It needs user namespaces, or root."""

    name = "bubblewrap"
    knows_own_servers = True

    def __init__(self, program: str) -> None:
        self._program = program

    def wrap(self, limits: Limits) -> Wrapping:
        supervisor = [str(PACKAGE_PARENT / "dsh_conformance"), PYTHON, f"{sys.base_prefix}/lib"]
        readable = [*limits.readable(), *supervisor]
        # Mounts come parents first, and none is needed below another of its kind.
        mounts = dict.fromkeys(
            _outermost([*readable, *map(os.path.realpath, readable)]), "--ro-bind"
        )
        mounts |= dict.fromkeys(_outermost(limits.writable()), "--bind")
        arguments = [self._program, "--unshare-pid", "--unshare-ipc", "--chdir", "/"]
        arguments += ["--dev", "/dev", "--proc", "/proc"]
        for path in sorted(mounts):
            arguments += [f"{mounts[path]}-try", path, path]
        arguments += ["--remount-ro", "/", "--"]
        return Wrapping(tuple(arguments), watched=_watched(limits, landlock=False))


def _outermost(paths: list[str]) -> list[str]:
    return [path for path in paths if not any(path.startswith(f"{other}/") for other in paths)]


def _watched(limits: Limits, *, landlock: bool) -> dict[str, Any]:
    return {
        "landlock": landlock,
        "read": [*limits.readable(), "/proc", "/dev/random", "/dev/urandom"],
        "write": limits.writable(),
        "unreported": [os.path.realpath(path) for path in limits.unreported],
        "download": limits.is_download,
        "addresses": [(ip, each.port) for each in limits.connect for ip in each.resolved],
        "names": [(each.host, each.port) for each in limits.connect if each.needs_a_name_server],
    }


def candidates(bubblewrap: str | None = None) -> list[Confinement]:
    """What this platform may offer, the best first."""
    if sys.platform == "darwin":
        from dsh_conformance.system.seatbelt import Seatbelt

        return [Seatbelt()]
    if sys.platform != "linux":
        return []
    programs = filter(None, [shutil.which("bwrap"), bubblewrap])
    return [Landlock(), *map(Bubblewrap, programs)]
