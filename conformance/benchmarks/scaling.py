"""How time and the tool's own memory grow at ten times the usual size."""

import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path

import msgspec

from dsh_conformance import cli

REPOSITORY = Path(__file__).parents[2]
DSH = "0.2.1-rc.2"

_TOOLS = """export const inject = ['tools']
export function apply(ctx) {
  for (let n = 0; n < %d; n++) ctx.tools.register({
    name: `tool_${n}`, description: 'Echoes.', execute: async ({ text }) => text,
    parameters: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
    output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
  })
}"""


def _plugin(folder: Path) -> Path:
    return shutil.copytree(REPOSITORY / "fixtures/plugins/healthy-text-digest", folder / "plugin")


def many_tools(folder: Path, size: int) -> list[str]:
    (_plugin(folder) / "index.js").write_text(_TOOLS % size)
    return ["check", str(folder / "plugin"), "--dsh", DSH]


def long_session(folder: Path, size: int) -> list[str]:
    steps = "".join(f'[[scenario.step]]\nprompt = "Turn {n}."\n' for n in range(size))
    (_plugin(folder) / "dsh-conformance.toml").write_text(f'[[scenario]]\nname = "long"\n{steps}')
    return ["check", str(folder / "plugin"), "--dsh", DSH]


def many_cells(folder: Path, size: int) -> list[str]:
    """Each cell gets traces of its own, so that none is decoded once for several."""
    from dsh_conformance.protocol import trace
    from dsh_conformance.report import store
    from dsh_conformance.report.traced import TracedReport

    stored = store.load(REPOSITORY / "reports/matrix")
    grown, cell = TracedReport(stored.report), stored.report.cells[-1]
    traces, encoded = stored.traces_of(cell), store.pretty(cell)
    grown.report.cells = []
    for number in range(size):
        copy = msgspec.json.decode(encoded, type=type(cell))
        copy.node = f"25.{number}.0"
        grown.attach(copy, trace.encode(traces.values()))
        grown.report.cells.append(copy)
    store.ReportFolder(folder / "in").write(grown)
    return ["report", str(folder / "in")]


CASES: dict[str, tuple[Callable[[Path, int], list[str]], int]] = {
    "`check`, a plugin with 20 or 200 tools": (many_tools, 20),
    "`check`, a scenario of 50 or 500 turns": (long_session, 50),
    "`report`, 6 or 60 cells": (many_cells, 6),
}


def measure(arguments: list[str]) -> None:
    """In a process of its own, so that the peak is this command's."""
    began = time.perf_counter()
    with redirect_stdout(StringIO()) as said, redirect_stderr(said):
        if cli.main(arguments):
            raise SystemExit(said.getvalue())
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{time.perf_counter() - began:.1f} s, {peak:.0f} MiB")


def main() -> None:
    print("| Work | Usual | Ten times |\n|---|---|---|")
    for name, (prepare, usual) in CASES.items():
        figures = []
        for size in (usual, usual * 10):
            with tempfile.TemporaryDirectory() as folder:
                arguments = [*prepare(Path(folder), size), "--out", f"{folder}/out"]
                argv = [sys.executable, __file__, json.dumps(arguments)]
                figures.append(subprocess.check_output(argv, text=True).strip())
        print(f"| {name} | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    measure(json.loads(sys.argv[1])) if sys.argv[1:] else main()
