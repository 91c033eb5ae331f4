"""The processes that descend from the supervised command.

On Linux the supervisor adopts every orphan, so none can leave. Elsewhere the family is the
command's process group and what descends from it.
"""

import os
import signal
import sys
from collections.abc import Iterator

IS_LINUX = sys.platform == "linux"
_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36

if IS_LINUX:
    from dsh_conformance.system.supervisor import libc


class Member:
    def __init__(self, pid: int, parent: int, group: int, name: str) -> None:
        self.pid, self.parent, self.group, self.name = pid, parent, group, name


def adopt_orphans() -> None:
    if IS_LINUX:
        libc.prctl(_PR_SET_CHILD_SUBREAPER, 1)


def die_with_parent() -> None:
    if IS_LINUX:
        libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def may_have_members(has_children: bool, leader: int) -> bool:
    return has_children or (not IS_LINUX and bool(members(leader)))


def members(leader: int | None = None) -> list[Member]:
    everyone = list(_from_proc() if IS_LINUX else _from_ps())
    children: dict[int, list[Member]] = {}
    for process in everyone:
        children.setdefault(process.parent, []).append(process)
    found = children.pop(os.getpid(), []) if IS_LINUX else []
    found += [process for process in everyone if not IS_LINUX and process.group == leader]
    for member in found:  # the list grows as it is walked
        found += children.pop(member.pid, [])
    return found


def includes(pid: int) -> bool:
    """Whether this process or thread descends from the supervisor. Only for Linux."""
    while process := _read(pid):
        if process.parent == os.getpid():
            return True
        pid = process.parent
    return False


def kill(leader: int) -> None:
    for member in members(leader):
        try:
            os.kill(member.pid, signal.SIGKILL)
        except ProcessLookupError:
            continue


def _read(pid: int) -> Member | None:
    try:
        with open(f"/proc/{pid}/stat", "rb") as file:
            name, _, rest = file.read().partition(b"(")[2].rpartition(b")")
    except OSError:
        return None
    _state, parent, group, *_ = rest.split()
    return Member(pid, int(parent), int(group), name.decode(errors="replace"))


def _from_proc() -> Iterator[Member]:
    return filter(None, (_read(int(name)) for name in os.listdir("/proc") if name.isdigit()))


def _from_ps() -> Iterator[Member]:
    import subprocess

    listing = subprocess.check_output(["/bin/ps", "-axo", "pid=,ppid=,pgid=,comm="], text=True)
    for line in listing.splitlines():
        pid, parent, group, name = line.split(maxsplit=3)
        yield Member(int(pid), int(parent), int(group), os.path.basename(name))
