"""Which paths a system call would change, and whether it may."""

import os
from collections.abc import Iterator

from dsh_conformance.system.supervisor import syscalls
from dsh_conformance.system.supervisor.seccomp import Call

_WORKING_DIRECTORY, _DO_NOT_FOLLOW = -100, 0x100
_OWN_DESCRIPTORS = {
    "/dev/stdin": "fd/0",
    "/dev/stdout": "fd/1",
    "/dev/stderr": "fd/2",
    "/dev/fd/": "fd/",
    "/proc/self/": "",
    "/proc/thread-self/": "",
}


def is_below(path: str, places: list[str]) -> bool:
    return any(path == place or path.startswith(f"{place}/") for place in places)


def changed_paths(call: Call) -> Iterator[str]:
    """Without those on which the call fails anyway, as `mkdir -p` does on each parent."""
    for target in syscalls.WRITES[call.name]:
        name = "" if target.path is None else call.text(target.path)
        directory = None if target.directory is None else call.integer(target.directory)
        follows = target.action == syscalls.CHANGES
        if target.flags is not None and call.integer(target.flags) & _DO_NOT_FOLLOW:
            follows = False
        path = resolve(call.pid, name, directory, follows=follows or not name)
        if target.action == syscalls.MAKES and os.path.lexists(path):
            return
        if target.action == syscalls.REMOVES and not os.path.lexists(path):
            return
        if path.startswith("/"):  # else it is a pipe or a socket
            yield path


def resolve(pid: int, name: str, directory: int | None = None, *, follows: bool = True) -> str:
    """The real path of a name as that process means it."""
    for alias, own in _OWN_DESCRIPTORS.items():
        if name.startswith(alias):
            name = f"/proc/{pid}/{own}{name.removeprefix(alias)}"
    base = "cwd" if directory in (None, _WORKING_DIRECTORY) else f"fd/{directory}"
    path = os.path.join(f"/proc/{pid}/{base}", name).rstrip("/") or "/"
    if follows:
        return _real(path)
    parent, last = os.path.split(path)
    return os.path.normpath(os.path.join(_real(parent), last))


def _real(path: str) -> str:
    # The kernel resolves a path ten times as fast as os.path.realpath does.
    try:
        opened = os.open(path, os.O_PATH)
    except OSError:
        parent, last = os.path.split(path)
        if os.path.islink(path) or parent == path:
            return os.path.realpath(path)
        return os.path.normpath(os.path.join(_real(parent), last))
    try:
        return os.readlink(f"/proc/self/fd/{opened}")
    finally:
        os.close(opened)
