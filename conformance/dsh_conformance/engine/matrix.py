"""The cells that a command was asked for, installed."""

import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import product
from pathlib import Path

from dsh_conformance import __version__, fingerprints
from dsh_conformance.engine.job import PlannedCell
from dsh_conformance.errors import InstallError, UsageError
from dsh_conformance.redaction import Redactor
from dsh_conformance.report.model import SCHEMA, CellReport, Kind, Report
from dsh_conformance.toolchain import specs
from dsh_conformance.toolchain.cell import Cell, Dsh
from dsh_conformance.toolchain.engines import why_excluded
from dsh_conformance.toolchain.settings import Settings
from dsh_conformance.toolchain.specs import BUNDLED, DshSpec, NodeSpec

NodeChoice = Callable[[list[Dsh]], list[NodeSpec]]
"""Gives the Nodes once the hosts are installed, since a host says which it accepts."""


@dataclass
class Matrix:
    cells: list[CellReport] = field(default_factory=list)
    planned: list[PlannedCell] = field(default_factory=list)
    """Those that can be run. Each of the others already says why it cannot."""

    def report(self, kind: Kind, *, subject: str | None, live: bool = False) -> Report:
        """The report as it is before anything has run."""
        return Report(
            SCHEMA,
            complete=False,
            tool=__version__,
            live=live,
            cells=self.cells,
            subject=subject,
            kind=kind,
            probes=fingerprints.probes(),
            suite=fingerprints.suite(),
            date=datetime.now(UTC).isoformat(timespec="seconds"),
        )

    def plan(self, cell: Cell) -> None:
        dsh, node = specs.dsh_spec_of(cell.dsh), specs.node_spec_of(cell.node)
        if any((each.dsh, each.node) == (dsh, node) for each in self.planned):
            return
        report = CellReport(
            cell.dsh.version, cell.node.version, "error", "the run was cut short", []
        )
        report.dsh_source, report.node_source = cell.dsh.source, cell.node.source
        report.repairs = [] if cell.node.source == BUNDLED else list(cell.dsh.repairs)
        # An executable's own Node is its makers' choice, whatever the manifest says.
        if cell.node.source != BUNDLED and (reason := why_excluded(cell.dsh, cell.node.version)):
            report.status, report.reason = "unsupported", Redactor().text(reason)
        else:
            registry = None if cell.dsh.is_local else cell.dsh.source
            self.planned.append(PlannedCell(len(self.cells), dsh, node, registry))
        self.cells.append(report)


def install(dsh_specs: Sequence[DshSpec], choose_nodes: NodeChoice, settings: Settings) -> Matrix:
    """A failed install spoils only the cells that need it."""
    hosts: list[tuple[DshSpec, Dsh | InstallError]] = []
    for dsh_spec in dsh_specs:
        try:
            hosts.append((dsh_spec, dsh_spec.install(settings)))
        except InstallError as error:
            hosts.append((dsh_spec, error))
    node_specs = choose_nodes([host for _, host in hosts if isinstance(host, Dsh)])
    matrix = Matrix()
    failed_nodes: dict[NodeSpec, InstallError] = {}
    for (dsh_spec, dsh), node_spec in product(hosts, node_specs):
        if isinstance(dsh, InstallError):
            matrix.cells.append(_failed(dsh_spec.version, node_spec.version, dsh))
        elif node_spec.version == BUNDLED and dsh.executable is None:
            matrix.cells.append(_without_executable(dsh))
        else:
            try:
                if node_spec in failed_nodes:
                    raise failed_nodes[node_spec]
                matrix.plan(Cell(dsh, node_spec.install(dsh)))
            except InstallError as error:
                failed_nodes[node_spec] = error
                matrix.cells.append(_failed(dsh.version, node_spec.version, error))
    if all(cell.node == BUNDLED and cell.status == "unsupported" for cell in matrix.cells):
        raise UsageError("--node bundled needs a DSH that comes from a wheel")
    return matrix


def nodes(given: Sequence[str], default: Callable[[list[Dsh]], list[str]]) -> NodeChoice:
    """What the user gave is parsed at once, so that a typo costs no download."""
    if not given:
        return lambda hosts: specs.parse_nodes(default(hosts))
    parsed = specs.parse_nodes(given)
    return lambda _: parsed


def command_line(words: Sequence[str], cells: Sequence[PlannedCell]) -> str:
    """The command that runs these cells, which share a Node, again."""
    hosts = [part for cell in cells for part in ("--dsh", cell.dsh)]
    arguments = map(_shell_word, [*words, *hosts, "--node", cells[0].node])
    return Redactor().line(" ".join(["dsh-conformance", *arguments]))


def _shell_word(word: str) -> str:
    """Quotes a word for a shell, without naming the user's home."""
    if Path(word).is_absolute():
        for home in {Path.home(), Path.home().resolve()} - {Path("/")}:
            if Path(word).is_relative_to(home):
                return f"~/{shlex.quote(str(Path(word).relative_to(home)))}"
    return shlex.quote(word)


def _failed(dsh: str, node: str, error: InstallError) -> CellReport:
    return CellReport(dsh, node, "error", Redactor().text(str(error)), [])


def _without_executable(dsh: Dsh) -> CellReport:
    reason = "only a DSH that comes from a wheel has a bundled Node"
    return CellReport(dsh.version, BUNDLED, "unsupported", reason, [], dsh.source, BUNDLED)
