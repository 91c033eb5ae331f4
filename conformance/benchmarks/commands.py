"""Times the commands as users call them, in bare turns taken in the same run.

commands.py [NAME]...    only the cases whose name contains one of these
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from dsh_conformance.launch.testbed import open_testbed
from dsh_conformance.protocol import overlay
from dsh_conformance.protocol.launch import home_variables
from dsh_conformance.toolchain import specs
from dsh_conformance.toolchain.cell import Cell
from dsh_conformance.toolchain.settings import Settings

DSH, NODE = "0.2.1-rc.2", "22.22"
ROUNDS = 5
LONG_SECONDS = 15
"""Work that takes longer is timed once."""
SMALL_PLUGIN = str(Path(__file__).parents[2] / "fixtures/plugins/healthy-text-digest")
WITH_A_CLIENT = str(Path(__file__).parents[2] / "fixtures/plugins/healthy-page-tally")
EVIDENCE = str(Path(__file__).parents[2] / "reports/matrix")
CELL = ("--dsh", DSH, "--node", NODE)
FOUR_AREAS = ("--only", "pre-step", "--only", "flush", "--only", "llm", "--only", "teardown")

CASES: dict[str, tuple[str, ...]] = {
    "--help": ("--help",),
    "hosts list": ("hosts", "list"),
    "four areas, one cell": ("run", *CELL, *FOUR_AREAS),
    "every area, one cell": ("run", *CELL),
    "default matrix": ("run",),
    "check, a small plugin, one host": ("check", SMALL_PLUGIN, *CELL),
    "check, with a browser half, one host": ("check", WITH_A_CLIENT, *CELL),
    "diff of two versions": ("diff", "0.1.5-rc.1", DSH),
    "run of the same two": ("run", "--node", NODE),
    "diff of two reports of 12 cells": ("diff", EVIDENCE, EVIDENCE),
    "report of 12 cells": ("report", EVIDENCE, "--out", "merged"),
    "the pytest fixture, one turn": ("pytest", "--dsh", DSH),
}
ALSO_COLD = (
    "every area, one cell",
    "check, a small plugin, one host",
    "the pytest fixture, one turn",
)

FIXTURE_TEST = f"""def test_one_turn(dsh):
    dsh.install({SMALL_PLUGIN!r})
    assert dsh.turn("Hello").reason == "completed"
"""


def bare_turn() -> float:
    """One headless run in a new home: no probe, confinement, compile cache or V8 option."""
    dsh = specs.parse_dsh([DSH])[0].install()
    cell = Cell(dsh, specs.parse_nodes([NODE])[0].install())
    with open_testbed(cell, Settings(), "bare") as bed:
        arguments = [*bed.launcher.patched("headless", overlay.OVERRIDES), bed.script.prompt()]
        environment = home_variables(bed.home.user, bed.home.temp) | bed.script.variables
        environment["PATH"] = os.defpath
        argv = [cell.node.binary, dsh.entry, *arguments]
        began = time.perf_counter()
        subprocess.run(
            argv, env=environment, cwd=bed.home.workspace, capture_output=True, check=True
        )
        return time.perf_counter() - began


def command(arguments: tuple[str, ...], cwd: str, *, cold: bool = False) -> float:
    name, *rest = arguments if arguments[0] == "pytest" else ("dsh-conformance", *arguments)
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | ({"DSH_CONFORMANCE_CACHE": empty} if cold else {})
        argv = [str(Path(sys.executable).with_name(name)), *rest]
        began = time.perf_counter()
        done = subprocess.run(argv, cwd=cwd, env=environment, capture_output=True, text=True)
        seconds = time.perf_counter() - began
    if done.returncode not in ((0, 1) if arguments[0] == "diff" else (0,)):
        raise SystemExit(f"{' '.join(arguments)} failed:\n{done.stdout}{done.stderr}")
    return seconds


def measure(name: str, case: Callable[[], float], *, cold: bool) -> None:
    """Medians, with a bare turn before each round so that both meet the same machine."""
    pairs = [(bare_turn(), case())]
    if not cold and pairs[0][1] < LONG_SECONDS:
        pairs = [(bare_turn(), case()) for _ in range(ROUNDS)]
    bare = statistics.median([*(turn for turn, _ in pairs), bare_turn(), bare_turn()])
    seconds = statistics.median(taken for _, taken in pairs)
    print(f"| {name} | {seconds:.2f} s | {bare:.2f} s | {seconds / bare:.1f} |", flush=True)


def main(wanted: list[str]) -> None:
    print("| Work | Time | Bare turn | Bare turns |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as cwd:
        Path(cwd, "test_one_turn.py").write_text(FIXTURE_TEST)
        for name, arguments in CASES.items():
            for cold in (False, True) if name in ALSO_COLD else (False,):
                title = f"{name}, empty cache" if cold else name
                if not wanted or any(part in title for part in wanted):
                    measure(title, partial(command, arguments, cwd, cold=cold), cold=cold)


if __name__ == "__main__":
    main(sys.argv[1:])
