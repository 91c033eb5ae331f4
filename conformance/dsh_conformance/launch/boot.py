"""Boots a profile with the probe in it, and says why if that fails."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from dsh_conformance.errors import DeadlineError, HostGoneError, NeverStartedError, ScenarioError
from dsh_conformance.launch.control import Control
from dsh_conformance.launch.host import Host
from dsh_conformance.launch.launcher import Extras
from dsh_conformance.launch.layers import Layers
from dsh_conformance.launch.testbed import Testbed
from dsh_conformance.protocol import actions, overlay
from dsh_conformance.protocol.launch import Watch
from dsh_conformance.protocol.overlay import Row
from dsh_conformance.system.diagnosis import ending
from dsh_conformance.system.limits import Address
from dsh_conformance.system.process import Process

ProfileName = Literal["headless", "web"]
MAIN = "main"
"""The label of the session that a headless run opens for its task."""


@dataclass(frozen=True)
class Boot:
    task: str | None = None
    """With a task the host runs that one turn and ends by itself. Without one it stays up."""
    hooks: Sequence[actions.HookInstall] = ()
    rows: Sequence[Row] = ()
    profile: ProfileName = "headless"
    builds_browser_code: bool = True
    variables: Mapping[str, str | None] = field(default_factory=dict)
    watch: Watch | None = None
    cwd: Path | None = None


def start(bed: Testbed, boot: Boot | None = None) -> Host:
    boot = boot or Boot()
    control = Control(bed.settings.timeout)
    bed.cleanup.callback(control.close)
    overrides = _overrides(boot)
    layers = Layers(bed.cell.dsh, bed.home, boot.profile)
    process = _spawn(bed, boot, list(map(layers.fitted, overrides)), control.port)
    host = Host(bed, process, control)
    row_ids = None
    if control.accept(process):
        with suppress(HostGoneError, DeadlineError):
            row_ids = host.call(actions.HostReady())
            if row_ids is None:
                host.call(actions.Detach())
    if row_ids is None:
        process.wait(bed.settings.timeout if control.connected else 0)
        # A quick task can be over before the probe has answered.
        if boot.task is None or not bed.recorder.trace("").first("agent/created"):
            raise NeverStartedError(_why_not_started(bed, process))
    overrides = [row | {"id": layers.id_of(row["id"])} for row in overrides]
    if boot.task is None and boot.profile == "headless":
        _require_no_task(layers.id_of(overlay.NO_TASK["id"]), row_ids or [])
    host.note("host/ready")
    bed.overridden.update({row["id"]: row for row in overrides if row["id"] in (row_ids or ())})
    return host


def _require_no_task(runner: str, row_ids: Sequence[str]) -> None:
    """A host that ran a task of its own and then ended would seem to break many promises."""
    if runner not in row_ids:
        raise ScenarioError(
            f"the probe needs to disable the row {runner}, which this host does not have"
        )


def _overrides(boot: Boot) -> list[Row]:
    rows = list(overlay.OVERRIDES)
    if boot.task is None and boot.profile == "headless":
        rows.append(overlay.NO_TASK)
    if not boot.builds_browser_code:
        rows += overlay.NO_BROWSER
    elif boot.profile == "web":
        rows.append(overlay.NO_RELOAD)
    return rows


def _spawn(bed: Testbed, boot: Boot, overrides: list[Row], port: int) -> Process:
    probe = overlay.insert(
        "conformance-probe", "probes/driver/index.mjs", port=port, hooks=boot.hooks
    )
    rows = [*overrides, *boot.rows, probe]
    arguments = bed.launcher.patched(boot.profile, rows)
    arguments += overlay.WEB_ARGUMENTS if boot.profile == "web" else [boot.task or "unused"]
    argv = bed.cell.command(*arguments, optimise=boot.profile == "web" and boot.builds_browser_code)
    preload = ["probes/subject/index.cjs"] if boot.watch else []
    extras = Extras(boot.variables, preload, [Address("127.0.0.1", port)], boot.watch, cwd=boot.cwd)
    return bed.launcher.spawn(argv, extras)


def _why_not_started(bed: Testbed, process: Process) -> str:
    if process.code == 0 and not process.stdout and _entry_never_runs(bed):
        return (
            "the host exited with code 0 without running: its entry point waits for "
            f"import.meta.main, which Node {bed.cell.node.version} does not have"
        )
    return f"the host did not finish booting; it {ending(process)}"


def _entry_never_runs(bed: Testbed) -> bool:
    if b"import.meta.main" not in Path(bed.cell.dsh.entry).read_bytes():
        return False
    question = ["--input-type=module", "--eval", "console.log(import.meta.main)"]
    node = bed.launcher.spawn([bed.cell.node.binary, *question])
    return node.wait(bed.settings.timeout) and node.stdout.strip() == "undefined"
