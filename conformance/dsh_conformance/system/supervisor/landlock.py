"""Limits which files this process and its children can use. See landlock(7)."""

import errno
import os
import stat
import struct

from dsh_conformance.system.supervisor import libc

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIRECTORY, _TRUNCATE = 1, 2, 4, 8, 1 << 14
_READ = _EXECUTE | _READ_FILE | _READ_DIRECTORY
_OF_A_FILE = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_SCOPE_SOCKETS_AND_SIGNALS = 3

FIRST_USABLE_VERSION = 2
"""Version 1 refuses every rename from one directory to another."""


def restrict(readable: list[str], writable: list[str]) -> None:
    version = libc.call("syscall", _CREATE_RULESET, None, 0, _ASK_VERSION)
    if version < FIRST_USABLE_VERSION:
        raise OSError(errno.ENOSYS, "Landlock is too old")
    everything = (_TRUNCATE - 1) | (_TRUNCATE if version >= 3 else 0)
    attributes = struct.pack(
        "QQQ", everything, 0, _SCOPE_SOCKETS_AND_SIGNALS if version >= 6 else 0
    )
    ruleset = libc.call("syscall", _CREATE_RULESET, attributes, len(attributes), 0)
    for paths, rights in ((readable, _READ), (writable, everything)):
        for path in paths:
            _allow(ruleset, path, rights)
    libc.call("syscall", _RESTRICT_SELF, ruleset, 0)


def _allow(ruleset: int, path: str, rights: int) -> None:
    try:
        place = os.open(path, os.O_PATH)
    except OSError:
        return  # what this user cannot reach needs no rule
    if not stat.S_ISDIR(os.fstat(place).st_mode):
        rights &= _OF_A_FILE
    libc.call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, place), 0)
    os.close(place)
