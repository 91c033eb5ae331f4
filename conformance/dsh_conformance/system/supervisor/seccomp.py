"""Has the kernel stop at chosen system calls and ask the supervisor. See seccomp_unotify(2)."""

import ctypes
import errno
import os
import struct

from dsh_conformance.system.supervisor import libc, syscalls

_LOAD, _IF_EQUAL, _IF_AT_LEAST, _IF_ANY_BIT, _RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
_ALLOW, _ASK, _FAIL = 0x7FFF0000, 0x7FC00000, 0x00050000
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16
_X32_CALLS = 0x40000000
_SET_FILTER, _NEW_LISTENER, _NOT_INTERRUPTIBLE = 1, 8, 32
_RECEIVE, _SEND, _SET_FLAGS = 0xC0502100, 0xC0182101, 0x40082104
_CONTINUE = _WAKE_ON_THE_SAME_CPU = 1
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_UNIX, _INET, _INET6, _NETLINK = 1, 2, 10, 16
_PATH_MAX = 4096


def _step(code: int, value: int, if_true: int = 0, if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, if_true, if_false, value)


def _on(name: str, *steps: bytes) -> list[bytes]:
    if name not in syscalls.NUMBERS:
        return []
    return [_step(_IF_EQUAL, syscalls.NUMBERS[name], 0, len(steps)), *steps]


def _program() -> bytes:
    ask, allow = _step(_RETURN, _ASK), _step(_RETURN, _ALLOW)
    unavailable = _step(_RETURN, _FAIL | errno.ENOSYS)

    def ask_if_set(argument: int, bits: int) -> list[bytes]:
        return [_step(_LOAD, _ARGUMENTS + 8 * argument), _step(_IF_ANY_BIT, bits, 0, 1), ask, allow]

    steps = [_step(_LOAD, _ARCHITECTURE), _step(_IF_EQUAL, syscalls.ARCHITECTURE, 1), unavailable]
    steps += [_step(_LOAD, _NUMBER), _step(_IF_AT_LEAST, _X32_CALLS, 0, 1), unavailable]
    for name, argument in syscalls.OPEN_FLAGS.items():
        steps += _on(name, *ask_if_set(argument, _WRITING))
    steps += _on("sendto", *ask_if_set(5, 0xFFFFFFFF))  # the length of its address
    for name in (*syscalls.WRITES, *syscalls.SENDS, *syscalls.SIGNALS):
        steps += _on(name, ask)
    for name in syscalls.UNAVAILABLE:
        steps += _on(name, unavailable)
    known = [_step(_LOAD, _ARGUMENTS)]
    for domain in (_UNIX, _INET, _INET6, _NETLINK):
        known += [_step(_IF_EQUAL, domain, 0, 1), allow]
    steps += _on("socket", *known, _step(_RETURN, _FAIL | errno.EAFNOSUPPORT))
    return b"".join([*steps, allow])


def install() -> int:
    """Applies to this thread and what it starts. Returns the listener, which hears the calls."""
    program = _program()
    stored = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // 8, ctypes.addressof(stored))
    arguments = (syscalls.NUMBERS["seccomp"], _SET_FILTER)
    try:
        return libc.call("syscall", *arguments, _NEW_LISTENER | _NOT_INTERRUPTIBLE, header)
    except OSError:  # that flag came with Linux 5.19
        return libc.call("syscall", *arguments, _NEW_LISTENER, header)


def hasten(listener: int) -> None:
    try:
        libc.call("ioctl", listener, _SET_FLAGS, _WAKE_ON_THE_SAME_CPU)
    except OSError:
        return  # it came with Linux 6.6


class Call:
    """A system call that waits for an answer. Raises OSError if its thread has died."""

    def __init__(self, listener: int) -> None:
        self._listener = listener
        received = ctypes.create_string_buffer(80)
        libc.call("ioctl", listener, _RECEIVE, received)
        self._id, self.pid, _, number, _, _, *arguments = struct.unpack("QIIiIQ6Q", received.raw)
        self.name = syscalls.NAMES[number]
        self.arguments: list[int] = arguments

    def integer(self, position: int) -> int:
        return ctypes.c_int(self.arguments[position]).value

    def memory(self, address: int, size: int) -> bytes:
        file = os.open(f"/proc/{self.pid}/mem", os.O_RDONLY)
        try:
            return os.pread(file, size, address)
        finally:
            os.close(file)

    def text(self, position: int) -> str:
        address = self.arguments[position]
        return os.fsdecode(self.memory(address, _PATH_MAX).partition(b"\0")[0]) if address else ""

    def answer(self, error: int) -> None:
        """With no error, the kernel carries the call out."""
        answer = struct.pack("QqiI", self._id, 0, -error, 0 if error else _CONTINUE)
        libc.call("ioctl", self._listener, _SEND, answer)
