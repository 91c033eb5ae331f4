"""Ctrl-C, SIGTERM and hang-ups, turned into an orderly end."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_interrupted = threading.Event()

on_interrupt: set[Callable[[], None]] = set()
"""Each is called once the tool is interrupted."""


def terminate_children() -> None:
    import psutil

    for child in psutil.Process().children():
        with suppress(psutil.Error):
            child.terminate()


def raise_if_interrupted() -> None:
    if _interrupted.is_set():
        raise KeyboardInterrupt


@contextmanager
def ending_on_signals() -> Iterator[None]:
    """Turn the first Ctrl-C, SIGTERM or hang-up into KeyboardInterrupt, with every child ended.

    Later signals are ignored, so that they cannot cut the clean-up short.
    """

    def interrupt(*_: object) -> None:
        if not _interrupted.is_set():
            _interrupted.set()
            for callback in list(on_interrupt):
                callback()
            raise KeyboardInterrupt

    numbers = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
    # A signal that the caller ignores (nohup) stays ignored.
    heeded = [number for number in numbers if signal.getsignal(number) is not signal.SIG_IGN]
    previous = {number: signal.signal(number, interrupt) for number in heeded}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
        _interrupted.clear()
