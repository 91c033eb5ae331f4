"""Times the log reader beside the host's own cold read, and measures its peak memory."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from dsh_conformance import sessionlog
from dsh_conformance.launch.boot import start
from dsh_conformance.launch.host import Host
from dsh_conformance.launch.testbed import open_testbed
from dsh_conformance.suites.host.stored_logs import cold_read, frames, lines, plant, sessions_of
from dsh_conformance.suites.host.tape.sequences import SEQUENCES, tape_of
from dsh_conformance.toolchain import specs
from dsh_conformance.toolchain.cell import Cell
from dsh_conformance.toolchain.settings import Settings

DSH, NODE, FORMAT = "0.2.1-rc.2", "22.22", 4
ROUNDS = 5
SIZES = (10_000, 100_000)
SESSIONS, SESSION_EVENTS = 5_000, 50
FRAME_EVENTS = 5

# A child's peak starts at that of the process it was forked from, so a small one starts it.
_MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_RSS_PER_MIB = 2**20 if sys.platform == "darwin" else 2**10


def planter(events: int) -> Callable[[Path, str], Path]:
    """Plants copies of a session in which every turn makes one tool call."""
    tape = tape_of(FORMAT, [])
    while len(tape.events) < events:
        SEQUENCES["tool"](tape)
    rows = tape.events[:events]
    batches = [lines(rows[at : at + FRAME_EVENTS]) for at in range(0, events, FRAME_EVENTS)]

    def plant_copy(root: Path, session_id: str) -> Path:
        header = tape.header(session_id, "/work")
        return plant(root, header, frames(header, batches))

    return plant_copy


def reader_seconds(path: Path) -> float:
    began = time.perf_counter()
    if (verdict := sessionlog.inspect_log(path).verdict) != "ok":
        sys.exit(f"the benchmark's log is {verdict}")
    return time.perf_counter() - began


def host_seconds(host: Host, path: Path) -> float:
    os.utime(path)  # or the host answers from its memory of the last read
    read = cold_read(host, path.parent.name, with_events=False)
    if read.error:
        sys.exit(f"the host refused the benchmark's log: {read.error}")
    return read.ms / 1000


def command(path: Path) -> str:
    argv = [
        sys.executable,
        "-c",
        _MEASURE,
        sys.executable,
        "-m",
        "dsh_conformance",
        "log",
        str(path),
    ]
    runs = [subprocess.check_output(argv).split() for _ in range(ROUNDS)]
    seconds, peak = (statistics.median(map(float, column)) for column in zip(*runs, strict=True))
    return f"the command {seconds:.2f} s, peak {peak / _RSS_PER_MIB:.1f} MiB"


def main() -> None:
    dsh = specs.parse_dsh([DSH])[0].install()
    cell = Cell(dsh, specs.parse_nodes([NODE])[0].install(dsh))
    with open_testbed(cell, Settings(timeout=120), "benchmark") as bed:
        host = start(bed)
        for events in SIZES:
            path = planter(events)(sessions_of(host), f"session-{events}")
            pairs = [(reader_seconds(path), host_seconds(host, path)) for _ in range(ROUNDS)]
            ours, theirs = map(statistics.median, zip(*pairs, strict=True))
            ratio = f"reader {ours:.3f} s, host {theirs:.3f} s, {theirs / ours:.1f} times as fast"
            print(f"{events:,} events: {ratio}; {command(path)}")
    with tempfile.TemporaryDirectory() as home:
        plant_copy = partial(planter(SESSION_EVENTS), Path(home, "sessions"))
        for number in range(SESSIONS):
            plant_copy(f"session-{number}")
        print(f"{SESSIONS:,} sessions of {SESSION_EVENTS} events: {command(Path(home))}")


if __name__ == "__main__":
    main()
