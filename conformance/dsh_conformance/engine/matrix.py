"""The cells that a command was asked for, installed."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from dsh_conformance import __version__, fingerprints
from dsh_conformance.engine.job import PlannedCell
from dsh_conformance.errors import InstallError, UsageError
from dsh_conformance.redaction import Redactor
from dsh_conformance.report.model import SCHEMA, CellReport, Kind, Report
from dsh_conformance.toolchain import specs
from dsh_conformance.toolchain.cell import Cell, Dsh
from dsh_conformance.toolchain.specs import BUNDLED, DshSpec, NodeSpec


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
        if not any((each.dsh, each.node) == (dsh, node) for each in self.planned):
            self.planned.append(PlannedCell(len(self.cells), dsh, node))
            versions, sources = (
                (cell.dsh.version, cell.node.version),
                (cell.dsh.source, cell.node.source),
            )
            self.cells.append(CellReport(*versions, "error", "the run was cut short", [], *sources))


def install(dsh_specs: Sequence[DshSpec], node_specs: Sequence[NodeSpec]) -> Matrix:
    """A failed install spoils only the cells that need it."""
    matrix = Matrix()
    failed_nodes: dict[NodeSpec, InstallError] = {}
    for dsh_spec in dsh_specs:
        try:
            dsh = dsh_spec.install()
        except InstallError as error:
            matrix.cells += [_failed(dsh_spec.version, node.version, error) for node in node_specs]
            continue
        for node_spec in node_specs:
            if node_spec.version == BUNDLED and dsh.executable is None:
                matrix.cells.append(_without_executable(dsh))
                continue
            try:
                if node_spec in failed_nodes:
                    raise failed_nodes[node_spec]
                matrix.plan(Cell(dsh, node_spec.install(dsh)))
            except InstallError as error:
                failed_nodes[node_spec] = error
                matrix.cells.append(_failed(dsh.version, node_spec.version, error))
    if all(cell.status == "unsupported" for cell in matrix.cells):
        raise UsageError("--node bundled needs a DSH that comes from a wheel")
    return matrix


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
