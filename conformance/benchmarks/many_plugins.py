"""Times a sweep and an upgrade, in bare turns, with the peak memory of the tool's own process.

many_plugins.py [NAME]...    only the cases whose name contains one of these
"""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Callable
from functools import partial
from pathlib import Path

import zstandard
from commands import DSH, NODE, SMALL_PLUGIN, bare_turn

from dsh_conformance import sessionlog
from dsh_conformance.launch.harness import Harness
from dsh_conformance.launch.testbed import open_testbed
from dsh_conformance.toolchain import specs
from dsh_conformance.toolchain.cell import Cell
from dsh_conformance.toolchain.settings import Settings

OLD = "0.1.5-rc.1"


def _plugins(folder: Path, count: int, readme: str = "") -> list[Path]:
    """Copies of the small plugin, each with names of its own."""
    plugins = [shutil.copytree(SMALL_PLUGIN, folder / f"plugin-{n}") for n in range(count)]
    for number, plugin in enumerate(plugins):
        for file in filter(Path.is_file, plugin.iterdir()):
            text = file.read_text().replace("text-digest", f"digest-{number}")
            file.write_text(text.replace("text_digest", f"digest_{number}"))
        (plugin / "README.md").write_text(readme)
    return plugins


def sweep(count: int, readme: str, folder: Path) -> list[str]:
    (folder / "list").write_text("\n".join(map(str, _plugins(folder, count, readme))))
    return ["check", "--list", f"{folder}/list", "--dsh", DSH, "--out", f"{folder}/out"]


def upgrade(plugins: int, sessions: int, folder: Path) -> list[str]:
    dsh = specs.parse_dsh([OLD])[0].install()
    cell = Cell(dsh, specs.parse_nodes([NODE])[0].install())
    with open_testbed(cell, Settings(), "the benchmark") as bed:
        harness = Harness(bed)
        for number in range(5):
            harness.turn(f"Turn {number}")
        harness.session.flush()
        for plugin in _plugins(folder, plugins):
            harness.install(plugin)
        harness.stop()
        home = shutil.copytree(bed.home.dsh, folder / "home", symlinks=True)
    with zstandard.open(next(sessionlog.find_logs(home)), "rb") as file:
        first_line, _, rest = file.read().partition(b"\n")
    for _ in range(sessions - 1):
        header = json.loads(first_line) | {"id": f"session-{uuid.uuid4()}"}
        (path := home / "sessions" / sessionlog.log_path(header)).parent.mkdir()
        path.write_bytes(
            b"".join(map(zstandard.compress, (f"{json.dumps(header)}\n".encode(), rest)))
        )
    return ["upgrade", str(home), "--to", DSH]


HEADLESS = "dsh --profile headless"
CASES: dict[str, Callable[[Path], list[str]]] = {
    "a sweep of 30 plugins, in both profiles": partial(sweep, 30, ""),
    "a sweep of 30 plugins, in one profile": partial(sweep, 30, HEADLESS),
    "a sweep of 300 plugins, in one profile": partial(sweep, 300, HEADLESS),
    "upgrade, 10 plugins and 1,000 sessions": partial(upgrade, 10, 1000),
    "upgrade, no plugin and 1,000 sessions": partial(upgrade, 0, 1000),
    "upgrade, no plugin and 10,000 sessions": partial(upgrade, 0, 10_000),
}


def main(wanted: list[str]) -> None:
    print("| Work | Time | Bare turn | Bare turns | Memory |\n|---|---|---|---|---|")
    for name, prepare in CASES.items():
        if wanted and not any(part in name for part in wanted):
            continue
        with tempfile.TemporaryDirectory() as folder:
            arguments = json.dumps(prepare(Path(folder)))
            bare = statistics.median(bare_turn() for _ in range(3))
            argv = [sys.executable, str(Path(__file__).with_name("scaling.py")), arguments]
            time, memory = subprocess.check_output(argv, text=True).strip().split(", ")
        turns = float(time.removesuffix(" s")) / bare
        print(f"| {name} | {time} | {bare:.2f} s | {turns:.1f} | {memory} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
