"""The cells that a command was asked for, installed."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from dsh_conformance import __version__, fingerprints
from dsh_conformance.cell import Cell, Dsh
from dsh_conformance.errors import InstallError, UsageError
from dsh_conformance.hosts import specs
from dsh_conformance.hosts.specs import BUNDLED, DshSpec, NodeSpec
from dsh_conformance.redaction import Redactor
from dsh_conformance.report.evidence import Evidence
from dsh_conformance.report.model import SCHEMA, CellReport, Report
from dsh_conformance.suite.plan import PlannedCell


@dataclass(frozen=True)
class Slot:
    """A place in the matrix: a cell to run, or only the report of why there is none."""

    report: CellReport
    planned: PlannedCell | None = None


def install(dsh_specs: Sequence[DshSpec], node_specs: Sequence[NodeSpec]) -> list[Slot]:
    """A failed install spoils only the cells that need it."""
    slots: list[Slot] = []
    cells: list[Cell] = []
    failed_nodes: dict[NodeSpec, InstallError] = {}
    for dsh_spec in dsh_specs:
        try:
            dsh = dsh_spec.install()
        except InstallError as error:
            slots += [_failed(dsh_spec.version, node.version, error) for node in node_specs]
            continue
        for node_spec in node_specs:
            if node_spec.version == BUNDLED and dsh.executable is None:
                slots.append(_without_executable(dsh))
                continue
            try:
                if node_spec in failed_nodes:
                    raise failed_nodes[node_spec]
                cell = Cell(dsh, node_spec.install(dsh))
            except InstallError as error:
                failed_nodes[node_spec] = error
                slots.append(_failed(dsh.version, node_spec.version, error))
                continue
            if cell not in cells:
                cells.append(cell)
                slots.append(_runnable(cell, f"cell{len(cells)}"))
    if all(slot.report.status == "unsupported" for slot in slots):
        raise UsageError("--node bundled needs a DSH that comes from a wheel")
    return slots


def unfinished(
    slots: list[Slot], kind: Literal["run", "check"], words: list[str], subject: str | None
) -> Evidence:
    """The report before anything has run. ``words`` are the command's own arguments."""
    planned = [slot.planned for slot in slots if slot.planned]
    for slot in slots:
        if own := slot.planned:
            # A check compares the hosts on one Node, so it takes all of them to reproduce it.
            peers = (
                [each for each in planned if each.node == own.node] if kind == "check" else [own]
            )
            hosts = [part for peer in peers for part in ("--dsh", peer.dsh)]
            arguments = map(_shell_word, [*words, *hosts, "--node", own.node])
            slot.report.command = Redactor().line(" ".join(["dsh-conformance", kind, *arguments]))
    cells = [slot.report for slot in slots]
    report = Report(SCHEMA, False, __version__, "--live" in words, cells, subject, kind)
    report.probes, report.suite = fingerprints.probes(), fingerprints.suite()
    return Evidence(report)


def _shell_word(word: str) -> str:
    """Quoted for a shell, without naming the user's home."""
    if Path(word).is_absolute():
        for home in {Path.home(), Path.home().resolve()} - {Path("/")}:
            if Path(word).is_relative_to(home):
                return f"~/{shlex.quote(str(Path(word).relative_to(home)))}"
    return shlex.quote(word)


def _runnable(cell: Cell, key: str) -> Slot:
    planned = PlannedCell(key, specs.dsh_spec_of(cell.dsh), specs.node_spec_of(cell.node))
    report = CellReport(cell.dsh.version, cell.node.version, "error", "the run was cut short", [])
    report.dsh_source, report.node_source = cell.dsh.source, cell.node.source
    return Slot(report, planned)


def _failed(dsh: str, node: str, error: InstallError) -> Slot:
    return Slot(CellReport(dsh, node, "error", Redactor().text(str(error)), []))


def _without_executable(dsh: Dsh) -> Slot:
    reason = "only a DSH that comes from a wheel has a bundled Node"
    return Slot(CellReport(dsh.version, BUNDLED, "unsupported", reason, [], dsh.source, BUNDLED))
