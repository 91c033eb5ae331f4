"""Confines a process on Linux, and decides on each write, connection and signal that it tries."""

import _socket
import _thread
import errno
import os
import struct
from collections.abc import Callable

from dsh_conformance.system.supervisor import family, landlock, libc, network, seccomp, syscalls
from dsh_conformance.system.supervisor.writes import changed_paths, is_below, resolve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PR_SET_DUMPABLE, _PR_SET_NO_NEW_PRIVS = 4, 38
_CAPABILITIES_VERSION = 0x20080522
_FILE_CAPABILITIES = 0b1011
"""CHOWN, DAC_OVERRIDE and FOWNER: root keeps these, to use the files that it is given."""
_DEVICES = [f"/dev/{name}" for name in ("null", "zero", "full", "tty", "ptmx", "pts")]
_USER_DATABASES = ["/run/systemd/userdb", "/var/lib/sss/pipes"]
_RESOLVERS = ["/run/nscd", "/run/systemd/resolve"]
_DNS_PORT = 53
MAX_REPEATS, MAX_REFUSALS = 20, 1000
"""Of what is reported. All else is refused in silence."""


class Watch:
    def __init__(self, limits: "dict[str, Any]", tell: Callable[..., None]) -> None:
        self._readable: list[str] = limits["read"]
        self._writable: list[str] = limits["write"]
        self._unreported: list[str] = limits["unreported"]
        self._uses_landlock: bool = limits["landlock"]
        self._is_download: bool = limits["download"]
        self._allowed: list[tuple[str, int | None]] = limits["addresses"]
        self._names: list[tuple[str, int | None]] = limits["names"]
        self._tell = tell
        self._refusals: dict[str, int] = {}
        self._listener = -1
        self._from_child, self._to_parent = _socket.socketpair()
        libc.prctl(_PR_SET_DUMPABLE, 0)  # so that no confined process can debug this one

    def confine_self(self) -> None:
        """Called in the child, just before it becomes the command."""
        # The filter would stop the very call that hands its listener over, so a thread that was
        # started before the filter makes that call.
        installed, sent = _thread.allocate_lock(), _thread.allocate_lock()

        def hand_over() -> None:
            try:
                installed.acquire()
                rights = (_socket.SOL_SOCKET, _socket.SCM_RIGHTS, struct.pack("i", self._listener))
                self._to_parent.sendmsg([b"."], [rights])
            finally:
                sent.release()

        installed.acquire()
        sent.acquire()
        _thread.start_new_thread(hand_over, ())
        libc.prctl(_PR_SET_NO_NEW_PRIVS, 1)
        _drop_capabilities()
        if self._uses_landlock:
            landlock.restrict(self._readable, [*self._writable, *_DEVICES])
        self._listener = seccomp.install()
        installed.release()
        sent.acquire()

    def take_listener(self) -> int:
        self._to_parent.close()
        _, ((_, _, rights),), _, _ = self._from_child.recvmsg(1, _socket.CMSG_LEN(4))
        self._listener = int.from_bytes(rights, "little")
        seccomp.hasten(self._listener)
        return self._listener

    def answer(self) -> None:
        try:
            call = seccomp.Call(self._listener)
            call.answer(self._error_for(call))
        except OSError:
            return  # the caller was killed or interrupted meanwhile

    def _error_for(self, call: seccomp.Call) -> int:
        try:
            if call.name in syscalls.WRITES:
                return 0 if all(map(self._may_write, changed_paths(call))) else errno.EACCES
            if call.name in syscalls.SIGNALS:
                return self._signal_error(
                    call.integer(0), call.integer(1 + (call.name == "tgkill"))
                )
            allowed = all(self._may_reach(each, call) for each in network.destinations(call))
            return 0 if allowed else errno.ECONNREFUSED
        except (OSError, ValueError, OverflowError, RecursionError, struct.error):
            return errno.EACCES  # its arguments cannot be read

    def _may_write(self, path: str) -> bool:
        if is_below(path, self._writable) or is_below(path, _DEVICES) or path.startswith("/memfd:"):
            return True
        if not is_below(path, ["/proc", *self._unreported]):
            self._refuse("a write", path)
        return False

    def _signal_error(self, pid: int, signal: int) -> int:
        if pid == 0 or signal == 0:  # its own group, or only a question
            return 0
        if pid < -1:
            return 0 if any(member.group == -pid for member in family.members()) else errno.ESRCH
        if pid > 0 and family.includes(pid):
            return 0
        if pid > 0 and not os.path.exists(f"/proc/{pid}"):
            return errno.ESRCH
        self._refuse("a signal", "another process")
        return errno.EPERM

    def _may_reach(self, destination: network.Destination, call: seccomp.Call) -> bool:
        if isinstance(destination, str):
            return self._may_reach_socket(destination, call.pid)
        address, port = destination
        if self._is_download or self._is_listed(address, port):
            return True
        shown = f"[{address}]:{port}" if ":" in address else f"{address}:{port}"
        if network.is_loopback(address):
            servers = network.servers_on(port)
            meant = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
            owners = [own for bound, own in servers if bound in (meant, *network.WILDCARDS)]
            if owners and all(owners):
                for early in (shown, f"127.0.0.1:{port}", f"[::1]:{port}"):
                    if self._refusals.pop(early, None):
                        self._tell("admitted", target=early)
                return True
            # A client of `localhost` tries both ::1 and 127.0.0.1, of which a server needs only one.
            is_meant_well = any(own for _, own in servers) or self._is_listed("127.0.0.1", port)
            if is_meant_well and not owners:
                return False
        if self._now_resolves_to(address, port):
            return True
        if port:  # getaddrinfo connects to port 0 to sort its results
            kind = "a connection" if call.name == "connect" else "a datagram"
            self._refuse("a name lookup" if port == _DNS_PORT else kind, shown)
        return False

    def _is_listed(self, address: str, port: int) -> bool:
        if self._names and port == _DNS_PORT and address in network.name_servers():
            return True
        return any(host == address and only in (None, port) for host, only in self._allowed)

    def _now_resolves_to(self, address: str, port: int) -> bool:
        names = (name for name, only in self._names if only in (None, port))
        return any(address in network.addresses_of(name) for name in names)

    def _may_reach_socket(self, name: str, pid: int) -> bool:
        if name.startswith("@"):
            if network.is_own_abstract_socket(name):
                return True
        else:
            name = resolve(pid, name)
            if is_below(name, [*self._writable, *_USER_DATABASES]) or not os.path.exists(name):
                return True
            if is_below(name, _RESOLVERS):  # the C library tries these unasked
                return self._is_download or bool(self._names)
        self._refuse("a connection", name)
        return False

    def _refuse(self, kind: str, target: str) -> None:
        if target in self._refusals or len(self._refusals) < MAX_REFUSALS:
            self._refusals[target] = self._refusals.get(target, 0) + 1
            if self._refusals[target] <= MAX_REPEATS:
                self._tell("refused", kind=kind, target=target)


def _drop_capabilities() -> None:
    with open("/proc/self/status") as status:
        held = next(int(line.split()[1], 16) for line in status if line.startswith("CapPrm:"))
    kept = held & _FILE_CAPABILITIES
    header = struct.pack("Ii", _CAPABILITIES_VERSION, 0)
    sets = struct.pack("6I", kept, kept, 0, 0, 0, 0)
    libc.call("syscall", syscalls.NUMBERS["capset"], header, sets)
