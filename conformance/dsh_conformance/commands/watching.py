"""``check --watch``"""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from dsh_conformance.console import tell
from dsh_conformance.errors import HarnessError

_POLL_SECONDS = 0.3


def watch(directory: Path, also: Path | None, out: Path, check: Callable[[], object]) -> NoReturn:
    """Checks again whenever a file changes, until the user interrupts it."""

    def state() -> dict[Path, int]:
        return _modified(directory, also, out.resolve())

    while True:
        checked = state()
        try:
            check()
        except HarnessError as error:  # such as a config file that is half written
            tell(f"dsh-conformance: {error}")
        tell("Waiting for a change; Ctrl-C ends this.")
        previous = checked
        # A build writes many files, so it also waits until they have stopped changing.
        while (now := state()) == checked or now != previous:
            previous = now
            time.sleep(_POLL_SECONDS)


def _modified(directory: Path, also: Path | None, out: Path) -> dict[Path, int]:
    files = [also] if also else []
    for parent, folders, names in os.walk(directory.resolve()):
        left_out = ("node_modules", ".git")
        folders[:] = [
            name for name in folders if name not in left_out and Path(parent, name) != out
        ]
        files += [Path(parent, name) for name in names]
    times = {}
    for file in files:
        with suppress(OSError):
            times[file] = file.stat().st_mtime_ns
    return times
