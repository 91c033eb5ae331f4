"""A testbed: one throwaway home with its model and its trace, for any number of launches."""

import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from dsh_conformance.bundled import bundled
from dsh_conformance.console import tell
from dsh_conformance.errors import HarnessError
from dsh_conformance.launch.home import Home
from dsh_conformance.launch.launcher import Launcher
from dsh_conformance.launch.recorder import Recorder
from dsh_conformance.launch.script import ModelScript
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.protocol.overlay import Row
from dsh_conformance.redaction import Redactor
from dsh_conformance.system.folders import Throwaway
from dsh_conformance.system.signals import raise_if_interrupted
from dsh_conformance.toolchain.cell import Cell
from dsh_conformance.toolchain.settings import Settings

MIN_FREE_BYTES = 8 * 2**20


@dataclass(frozen=True)
class Testbed:
    __test__ = False  # pytest would collect it by its name

    settings: Settings
    home: Home
    recorder: Recorder
    script: ModelScript
    launcher: Launcher
    cleanup: ExitStack
    plugins: Mapping[str, Plugin] = field(default_factory=dict)
    """Those that the job was given, by their role."""
    overridden: dict[str, Row] = field(default_factory=dict)
    """The host's rows that its launches have changed, by id."""

    @property
    def cell(self) -> Cell:
        return self.launcher.cell

    def switch_to(self, cell: Cell) -> None:
        """Later launches use another host in the same home, as after an upgrade."""
        self.launcher.cell = cell
        self.recorder.redactor.hide(cell.dsh.tree, "<host>")

    def require_disk_space(self) -> None:
        """A host that cannot write breaks promises through no fault of its own."""
        if shutil.disk_usage(self.home.root).free < MIN_FREE_BYTES:
            raise HarnessError(
                f"the disk of {self.home.root.parent} is full; set TMPDIR to another"
            )


@contextmanager
def open_testbed(
    cell: Cell,
    settings: Settings,
    name: str,
    plugins: Mapping[str, Plugin] | None = None,
    *,
    live: bool = False,
) -> Iterator[Testbed]:
    """``name`` is for the message that ``--keep`` prints."""
    raise_if_interrupted()
    with ExitStack() as cleanup:
        folder = Throwaway()
        if settings.keep:
            cleanup.callback(
                tell, f"Kept the home of {name} on DSH {cell.dsh.version}: {folder.path}"
            )
        cleanup.callback(folder.keep if settings.keep else folder.remove)
        home = Home(folder.path)
        places = {home.root: "<temp>", home.user: "~", Path(cell.dsh.tree): "<host>"}
        places |= {bundled(part): f"<{part}>" for part in ("probes", "fixtures")}
        recorder = Recorder(home.trace, Redactor(places))
        script = ModelScript(recorder, live=live)
        cleanup.enter_context(script.model)
        launcher = Launcher(cell, settings, home, recorder, script)
        if settings.keep:
            cleanup.callback(_save_what_was_said, home, launcher, script)
        cleanup.callback(launcher.end_all)
        yield Testbed(settings, home, recorder, script, launcher, cleanup, plugins or {})


def _save_what_was_said(home: Home, launcher: Launcher, script: ModelScript) -> None:
    printed = "".join(process.stdout + process.stderr for process in launcher.processes)
    (home.root / "output.log").write_text(printed, encoding="utf-8")
    with (home.root / "requests.jsonl").open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(asdict(ask)) + "\n" for ask in script.model.asks)


class InTestbed:
    """Gives a host the parts of its testbed that every scenario uses."""

    def __init__(self, bed: Testbed) -> None:
        self.bed = bed
        self.script = bed.script
        self.model = bed.script.model
        self.recorder = bed.recorder
        self.redactor = bed.recorder.redactor
        self.note = bed.recorder.note
