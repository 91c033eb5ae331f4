"""The system calls that the supervisor is asked about, and what their arguments mean."""

import os

# For each name: its number on x86-64, and on AArch64 if it exists there.
_NUMBERS: dict[str, tuple[int, int | None]] = {
    "capset": (126, 91),
    "seccomp": (317, 277),
    "socket": (41, 198),
    "connect": (42, 203),
    "sendto": (44, 206),
    "sendmsg": (46, 211),
    "sendmmsg": (307, 269),
    "kill": (62, 129),
    "tkill": (200, 130),
    "tgkill": (234, 131),
    "rt_sigqueueinfo": (129, 138),
    "open": (2, None),
    "openat": (257, 56),
    "creat": (85, None),
    "truncate": (76, 45),
    "mkdir": (83, None),
    "mkdirat": (258, 34),
    "mknod": (133, None),
    "mknodat": (259, 33),
    "link": (86, None),
    "linkat": (265, 37),
    "symlink": (88, None),
    "symlinkat": (266, 36),
    "rename": (82, None),
    "renameat": (264, 38),
    "renameat2": (316, 276),
    "rmdir": (84, None),
    "unlink": (87, None),
    "unlinkat": (263, 35),
    "chmod": (90, None),
    "fchmod": (91, 52),
    "fchmodat": (268, 53),
    "chown": (92, None),
    "lchown": (94, None),
    "fchown": (93, 55),
    "fchownat": (260, 54),
    "utime": (132, None),
    "utimes": (235, None),
    "futimesat": (261, None),
    "utimensat": (280, 88),
    "setxattr": (188, 5),
    "lsetxattr": (189, 6),
    "fsetxattr": (190, 7),
    "removexattr": (197, 14),
    "lremovexattr": (198, 15),
    "fremovexattr": (199, 16),
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    "pidfd_send_signal": (424, 424),
    "io_uring_setup": (425, 425),
    "openat2": (437, 437),
    "fchmodat2": (452, 452),
    "setxattrat": (463, 463),
    "removexattrat": (466, 466),
}
_MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

_column, ARCHITECTURE = _MACHINES[os.uname().machine]
NUMBERS = {name: number for name, row in _NUMBERS.items() if (number := row[_column]) is not None}
NAMES = {number: name for name, number in NUMBERS.items()}

UNAVAILABLE = (
    *("io_uring_setup", "openat2", "fchmodat2", "setxattrat", "removexattrat", "pidfd_send_signal"),
    *("add_key", "request_key", "keyctl"),
)
"""Newer ways to do what is watched, which programs can do without; and the user's key ring."""

SENDS = ("connect", "sendto", "sendmsg", "sendmmsg")
SIGNALS = ("kill", "tkill", "tgkill", "rt_sigqueueinfo")
OPEN_FLAGS = {"open": 1, "openat": 2}
"""The argument that holds the flags. An open is watched only if it is for writing."""

MAKES, REMOVES, REPLACES, CHANGES, CHANGES_LINK = range(5)
"""What a call does to a path. Only a change follows a symbolic link at the path's end."""


class Target:
    """``directory`` and ``path`` are the positions of arguments; a call may have only one."""

    def __init__(
        self, action: int, directory: int | None, path: int | None, flags: int | None = None
    ) -> None:
        self.action, self.directory, self.path, self.flags = action, directory, path, flags


def _each(names: str, *targets: Target) -> dict[str, tuple[Target, ...]]:
    return dict.fromkeys(names.split(), targets)


WRITES = {
    **_each("open creat truncate chmod chown utime utimes", Target(CHANGES, None, 0)),
    **_each("setxattr removexattr", Target(CHANGES, None, 0)),
    **_each("lchown lsetxattr lremovexattr", Target(CHANGES_LINK, None, 0)),
    **_each("fchmod fchown fsetxattr fremovexattr", Target(CHANGES, 0, None)),
    **_each("openat fchmodat futimesat", Target(CHANGES, 0, 1)),
    **_each("fchownat", Target(CHANGES, 0, 1, flags=4)),
    **_each("utimensat", Target(CHANGES, 0, 1, flags=3)),
    **_each("mkdir mknod", Target(MAKES, None, 0)),
    **_each("mkdirat mknodat", Target(MAKES, 0, 1)),
    **_each("link symlink", Target(MAKES, None, 1)),
    **_each("linkat", Target(MAKES, 2, 3)),
    **_each("symlinkat", Target(MAKES, 1, 2)),
    **_each("rmdir unlink", Target(REMOVES, None, 0)),
    **_each("unlinkat", Target(REMOVES, 0, 1)),
    **_each("rename", Target(REMOVES, None, 0), Target(REPLACES, None, 1)),
    **_each("renameat renameat2", Target(REMOVES, 0, 1), Target(REPLACES, 2, 3)),
}
