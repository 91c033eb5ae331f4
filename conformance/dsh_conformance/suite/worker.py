"""The pytest plugin behind the suite: one set of launches for each cell, on whichever worker."""

from collections.abc import Iterator
from dataclasses import dataclass
from threading import current_thread, main_thread

import msgspec
import pytest

from dsh_conformance import trace
from dsh_conformance.cell import Cell
from dsh_conformance.hosts import specs
from dsh_conformance.hosts.provision import provision, with_confinement
from dsh_conformance.launch import sources
from dsh_conformance.suite import stage
from dsh_conformance.suite.catalog import select
from dsh_conformance.suite.judge import Judge
from dsh_conformance.suite.plan import CellEvidence, Plan, PlannedCell
from dsh_conformance.system.signals import ending_on_signals


@dataclass(frozen=True)
class PlayedCell:
    evidence: CellEvidence
    judge: Judge


def _plan(config: pytest.Config) -> Plan:
    return msgspec.json.decode(config.getoption("dsh_plan"), type=Plan)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--dsh-plan", help="the cells and contracts to run, as JSON")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "xdist_group: the tests of one cell share its launches")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    plan = _plan(metafunc.config)
    if "hosts" in metafunc.fixturenames:
        nodes = dict.fromkeys(cell.node for cell in plan.cells)
        groups = [[cell for cell in plan.cells if cell.node == node] for node in nodes]
        metafunc.parametrize("hosts", groups, ids=["][".join(c.key for c in g) for g in groups])
        return
    selection = select(plan.only)
    cells = [
        pytest.param(cell, id=cell.key, marks=pytest.mark.xdist_group(cell.key))
        for cell in plan.cells
    ]
    metafunc.parametrize("planned", cells, scope="session")
    if "contract" in metafunc.fixturenames:
        metafunc.parametrize("contract", selection.contracts, ids=lambda contract: contract.id)
    if "area" in metafunc.fixturenames:
        metafunc.parametrize("area", selection.snapshots, ids=lambda area: area.snapshot_id)


@pytest.hookimpl(wrapper=True)
def pytest_runtestloop(session: pytest.Session) -> Iterator[None]:
    # Only a main thread can hear signals, and a remote worker may not be one.
    if not hasattr(session.config, "workerinput") or current_thread() is not main_thread():
        return (yield)
    with ending_on_signals():
        return (yield)


def installed(planned: PlannedCell) -> Cell:
    dsh = specs.parse_dsh([planned.dsh])[0].install()
    return Cell(dsh, specs.parse_nodes([planned.node])[0].install(dsh))


def send(request: pytest.FixtureRequest, key: str, value: msgspec.Struct) -> None:
    """To the controller, as a property of this test's report."""
    message = (key, msgspec.msgpack.encode(value))
    request.node.user_properties.append((type(value).__name__, message))


@pytest.fixture(scope="session")
def plan(pytestconfig: pytest.Config) -> Plan:
    return _plan(pytestconfig)


@pytest.fixture(scope="session")
def played(planned: PlannedCell, plan: Plan) -> PlayedCell:
    scenarios = select(plan.only).scenarios
    cell = installed(planned)
    dsh, node = cell.dsh, cell.node
    is_foreign = plan.settings.subject or dsh.source == "directory"
    settings = with_confinement(plan.settings) if is_foreign else plan.settings
    settings = provision(settings, pnpm=stage.needs_pnpm(scenarios))
    seen = stage.play(cell, settings, scenarios)
    saved = trace.encode(seen.traces[s.name] for s in scenarios if s.name in seen.traces)
    overrides = [seen.overridden[row_id] for row_id in sorted(seen.overridden)]
    # Judged as saved, so that judging a stored report again gives the same results.
    judge = Judge(
        dsh.version,
        node.version,
        trace.decode(saved),
        settings.live,
        settings.subject,
        node.source == "bundled",
    )
    return PlayedCell(
        CellEvidence(saved, sources.package_versions(dsh), overrides, settings.confinement.name),
        judge,
    )
