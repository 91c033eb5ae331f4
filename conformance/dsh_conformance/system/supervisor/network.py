"""Where a system call would connect or send to, and whose server is there."""

import _socket  # the socket module would add a fifth to this program's start
import os
import struct
from collections.abc import Iterator

from dsh_conformance.system.supervisor import family
from dsh_conformance.system.supervisor.seccomp import Call

_ADDRESS_BYTES, _MESSAGE_BYTES, _MAX_MESSAGES = 128, 64, 1024
_IPV4_IN_IPV6 = bytes(10) + b"\xff\xff"
_LISTENING, _UNCONNECTED = "0A", "07"
WILDCARDS = ("0.0.0.0", "::")

Destination = tuple[str, int] | str
"""An address and a port, or the name of a Unix socket; an abstract name starts with @."""


def destinations(call: Call) -> Iterator[Destination]:
    for address, size in _addresses(call):
        raw = call.memory(address, min(size, _ADDRESS_BYTES)) if address and size >= 2 else b""
        kind, port = int.from_bytes(raw[:2], "little"), int.from_bytes(raw[2:4], "big")
        if kind == _socket.AF_UNIX:
            name = raw[2:]
            is_abstract = name.startswith(b"\0")
            yield os.fsdecode(
                name.replace(b"\0", b"@") if is_abstract else name.partition(b"\0")[0]
            )
        elif kind == _socket.AF_INET6 and len(raw) >= 24:
            yield _spelled(raw[8:24]), port
        # Linux sends to an address of no family as if it were of IPv4.
        elif (kind == _socket.AF_INET or (kind == 0 and call.name != "connect")) and len(raw) >= 8:
            yield _spelled(raw[4:8]), port


def _addresses(call: Call) -> Iterator[tuple[int, int]]:
    if call.name == "connect":
        yield call.arguments[1], call.integer(2)
    elif call.name == "sendto":
        yield call.arguments[4], call.integer(5)
    else:
        count = min(call.arguments[2], _MAX_MESSAGES) if call.name == "sendmmsg" else 1
        for index in range(count):
            yield struct.unpack("QI", call.memory(call.arguments[1] + index * _MESSAGE_BYTES, 12))


def _spelled(packed: bytes) -> str:
    if len(packed) == 16 and packed.startswith(_IPV4_IN_IPV6):
        packed = packed[12:]
    return _socket.inet_ntop(_socket.AF_INET if len(packed) == 4 else _socket.AF_INET6, packed)


def is_loopback(address: str) -> bool:
    return address.startswith("127.") or address == "::1" or address in WILDCARDS


def addresses_of(name: str) -> set[str]:
    try:
        return {str(found[4][0]) for found in _socket.getaddrinfo(name, None)}
    except (OSError, UnicodeError):
        return set()


def name_servers() -> set[str]:
    lines = (line.split() for line in _lines("/etc/resolv.conf"))
    return {words[1] for words in lines if words[:1] == ["nameserver"] and words[1:]}


def servers_on(port: int) -> list[tuple[str, bool]]:
    """The address of each TCP or UDP server on this port, and whether it is the family's."""
    found = []
    for table, state in (("tcp", _LISTENING), ("udp", _UNCONNECTED)):
        for line in (*_lines(f"/proc/net/{table}")[1:], *_lines(f"/proc/net/{table}6")[1:]):
            columns = line.split()
            address, _, bound = columns[1].partition(":")
            if int(bound, 16) == port and columns[3] == state:
                words = (bytes.fromhex(address[i : i + 8])[::-1] for i in range(0, len(address), 8))
                found.append((_spelled(b"".join(words)), columns[9]))
    own = _own_sockets() if found else set()
    return [(address, inode in own) for address, inode in found]


def is_own_abstract_socket(name: str) -> bool:
    rows = (line.rstrip("\n").split(maxsplit=7) for line in _lines("/proc/net/unix"))
    return bool({row[6] for row in rows if row[7:] == [name]} & _own_sockets())


def _own_sockets() -> set[str]:
    """By their inodes."""
    targets = (target for member in family.members() for target in _open_files(member.pid))
    return {target[8:-1] for target in targets if target.startswith("socket:[")}


def _open_files(pid: int) -> Iterator[str]:
    try:
        descriptors = os.listdir(f"/proc/{pid}/fd")
    except OSError:
        return  # it has just ended
    for descriptor in descriptors:
        try:
            yield os.readlink(f"/proc/{pid}/fd/{descriptor}")
        except OSError:
            continue


def _lines(path: str) -> list[str]:
    try:
        with open(path, errors="surrogateescape") as file:
            return file.readlines()
    except OSError:
        return []
