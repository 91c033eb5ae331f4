"""Ways to run the command as on a machine that lacks something. Each is a prefix of its argv."""

import shutil
import subprocess
import sys

import pytest

_WITHOUT_CALLS = """
import ctypes, os, struct, sys
steps = [(0x20, 0, 0, 0)]
for number in map(int, sys.argv[1].split(",")):
    steps += [(0x15, 0, 1, number), (0x06, 0, 0, 0x50026)]  # fails with ENOSYS
steps += [(0x06, 0, 0, 0x7FFF0000)]
program = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
prctl, word = ctypes.CDLL(None).prctl, ctypes.c_ulong
assert prctl(38, word(1), word(0), word(0), word(0)) == 0
assert prctl(22, word(2), struct.pack("HP", len(steps), ctypes.addressof(program))) == 0
os.execvp(sys.argv[2], sys.argv[2:])
"""
_NO_LANDLOCK = [sys.executable, "-c", _WITHOUT_CALLS, "444,445,446"]
_AS_ROOT = ["unshare", "--map-root-user"]
_AS_A_USER = ["unshare", "--map-user=1000", "--map-group=1000"]


def _with_user_namespaces(count):
    script = f'echo {count} > /proc/sys/user/max_user_namespaces && exec "$@"'
    return [*_AS_ROOT, "sh", "-c", script, "sh"]


_USER_WITHOUT_NAMESPACES = [*_with_user_namespaces(1), *_AS_A_USER]  # the one is used up at once

MACHINES = {
    "root without user namespaces": (_with_user_namespaces(0), "landlock"),
    "a user without user namespaces": (_USER_WITHOUT_NAMESPACES, "landlock"),
    "root without Landlock": ([*_AS_ROOT, *_NO_LANDLOCK], "bubblewrap"),
    "a user without Landlock": ([*_AS_A_USER, *_NO_LANDLOCK], "bubblewrap"),
}
"""Each with the confinement that it must get."""
WITH_NEITHER = [*_USER_WITHOUT_NAMESPACES, *_NO_LANDLOCK]


def usable(prefix):
    if not shutil.which("unshare") or subprocess.run([*prefix, "true"]).returncode:
        pytest.skip("needs unshare and user namespaces")
    return prefix
