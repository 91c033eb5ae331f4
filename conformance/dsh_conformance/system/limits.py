"""What a confined process may use."""

import os
import socket
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from ipaddress import ip_address
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import msgspec

from dsh_conformance.errors import UsageError

_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/sys"),
    *("/nix/store", "/gnu/store", "/snap", "/run/current-system", "/home/linuxbrew/.linuxbrew"),
    *("/var/lib/ca-certificates", "/var/cache/fontconfig", "/etc/resolv.conf"),
)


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

    @property
    def needs_a_name_server(self) -> bool:
        try:
            ip_address(self.host)
        except ValueError:
            return self.host != "localhost"
        return False

    @property
    def resolved(self) -> list[str]:
        return _resolve(self.host)


@cache
def _resolve(host: str) -> list[str]:
    try:
        return list(dict.fromkeys(str(found[4][0]) for found in socket.getaddrinfo(host, None)))
    except (OSError, UnicodeError):
        return []


@dataclass(frozen=True)
class Limits:
    write: tuple[Path, ...]
    read: tuple[Path, ...] = ()
    """Besides those that it may write, and the system's programs and libraries."""
    connect: tuple[Address, ...] = ()
    """Besides the servers of its own processes."""
    is_download: bool = False
    """A download of packages may connect to any address, so it must run no plugin's code."""
    unreported: tuple[Path, ...] = ()
    """Where a refused write is expected, and is no news."""

    def writable(self) -> list[str]:
        return [os.path.realpath(path) for path in self.write]

    def readable(self) -> list[str]:
        """Never the whole of a home, even if a place that was given holds one."""
        system = (part for place in _SYSTEM for part in _around_homes(Path(place)))
        given = (path for path in self.read if not holds_a_home(path))
        return [str(path) for path in (*system, *given) if os.access(path, os.F_OK)]


def homes() -> set[Path]:
    """The one in the environment and the one in the user database; a plugin can find both."""
    spelled = {str(Path.home()), os.environ.get("DSH_HOME") or "/"}
    if hasattr(os, "getuid"):
        import pwd

        with suppress(KeyError):  # a container may run under an id that has no entry
            spelled.add(pwd.getpwuid(os.getuid()).pw_dir)
    return {Path(os.path.realpath(home)) for home in spelled} - {Path("/")}


def holds_a_home(path: Path) -> bool:
    real = Path(os.path.realpath(path))
    return real == Path("/") or any(home.is_relative_to(real) for home in homes())


def _around_homes(place: Path) -> Iterator[Path]:
    """A service's home may be in a system directory, such as /opt/runner."""
    real = Path(os.path.realpath(place))
    if not holds_a_home(real) or str(real) in ("/bin", "/usr/bin", "/usr/sbin"):
        yield place
    elif real not in homes() and os.access(real, os.R_OK):
        for child in real.iterdir():
            if not child.is_symlink():
                yield from _around_homes(child)


def program_places(program: Path) -> tuple[Path, ...]:
    """What an installed program needs to read: its directory, libraries and certificates."""
    places = []
    for each in dict.fromkeys([program, program.resolve()]):
        places += [each, each.parent, each.parent.parent / "lib", each.parent.parent / "ssl"]
    # A program that lies in the user's home must not open all of that.
    return tuple(place for place in places if not Path.home().is_relative_to(place))
