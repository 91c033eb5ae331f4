"""A job is what one worker plays: some scenarios, on some cells, with some plugins."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Protocol

import msgspec

from dsh_conformance.engine.evidence import JOB
from dsh_conformance.errors import HarnessError, unexpected
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.protocol import trace
from dsh_conformance.protocol.overlay import Row
from dsh_conformance.protocol.trace import Detail, Trace
from dsh_conformance.redaction import Redactor
from dsh_conformance.system import platform
from dsh_conformance.toolchain import npm, sources, specs
from dsh_conformance.toolchain.cell import Cell
from dsh_conformance.toolchain.confinement import confinement_for
from dsh_conformance.toolchain.digest import host_digest
from dsh_conformance.toolchain.settings import Settings


@dataclass(frozen=True)
class Workers:
    count: int | None = None
    """On this machine; None is one for each core."""
    gateways: Sequence[str] = ()
    """pytest-xdist's ``--tx`` specs, which replace this machine's workers."""


@dataclass(frozen=True)
class PlannedCell:
    """It holds specs, not paths: a worker on another machine installs its own hosts."""

    index: int
    """Its place among the report's cells."""
    dsh: str
    node: str
    registry: str | None = None
    """Where the controller got it. A worker must not fall back to another build."""

    def install(self, settings: Settings | None = None) -> Cell:
        is_open = self.registry is not None and not self.dsh.startswith(f"{self.registry}:")
        spec = f"{self.registry}:{self.dsh}" if is_open else self.dsh
        dsh = specs.parse_dsh([spec])[0].install(settings)
        return Cell(dsh, specs.parse_nodes([self.node])[0].install(dsh))


@dataclass
class CellWork:
    """A job's cell on its worker, and what has been recorded of it so far."""

    cell: Cell
    traces: dict[str, Trace] = field(default_factory=dict)
    overridden: dict[str, Row] = field(default_factory=dict)

    def keep(self, recorded: Trace) -> Trace:
        self.traces[recorded.scenario] = recorded
        return recorded


class Scenarios(Protocol):
    """What a suite plays in a job. It is pickled on its way to the worker."""

    @property
    def needs_pnpm(self) -> bool: ...

    def play(
        self, cells: list[CellWork], plugins: Mapping[str, Plugin], settings: Settings
    ) -> None: ...


@dataclass(frozen=True)
class Job:
    cells: tuple[PlannedCell, ...]
    """The first is the job's own. It may add traces to the others, as an upgrade does."""
    plugins: Mapping[str, Plugin]
    """By their role, such as ``subject``."""
    scenarios: Scenarios
    settings: Settings


class HostFacts(msgspec.Struct):
    platform: str
    confinement: str
    digest: str
    packages: dict[str, str]
    overrides: list[dict[str, Any]]


class Played(msgspec.Struct):
    """What a worker sends back."""

    index: int
    """That of the job's own cell."""
    traces: dict[int, bytes]
    """By the index of their cell."""
    facts: HostFacts | None
    details: dict[int, dict[str, tuple[Detail, ...]]] = {}
    """By the index of their cell, and the name of their trace."""


def play(job: Job) -> Played:
    """Whatever goes wrong, the traces that were recorded until then come back."""
    own, cells, facts, trouble = job.cells[0].index, list[CellWork](), None, None
    try:
        cells = [CellWork(planned.install(job.settings)) for planned in job.cells]
        is_foreign = bool(job.plugins) or cells[0].cell.dsh.is_local
        confinement = confinement_for(job.settings, foreign_code=is_foreign)
        if job.scenarios.needs_pnpm or job.plugins:
            npm.install_pnpm(npm.pnpm_of(cells[0].cell.dsh))
        cell = cells[0].cell
        with ThreadPoolExecutor(1) as aside:
            digest = aside.submit(host_digest, cell)
            job.scenarios.play(cells, job.plugins, job.settings)
        overrides = [row for _, row in sorted(cells[0].overridden.items())]
        packages = sources.package_versions(cell.dsh)
        facts = HostFacts(platform.name(), confinement.name, digest.result(), packages, overrides)
    except (HarnessError, OSError) as error:
        trouble = str(error)
    except Exception as error:
        trouble = unexpected(error)
    traces = {
        planned.index: [*work.traces.values()]
        for planned, work in zip(job.cells, cells, strict=False)
    }
    if trouble:
        traces.setdefault(own, []).append(trouble_trace(trouble))
    details = {index: {t.scenario: t.details for t in each} for index, each in traces.items()}
    return Played(own, {i: trace.encode(each) for i, each in traces.items()}, facts, details)


def trouble_trace(trouble: str) -> Trace:
    return Trace(JOB).with_record("scenario/failed", error=Redactor().text(trouble), byTool=True)
