"""The suite as pytest sees it. Results travel to the controller as properties of the reports."""

from collections.abc import Callable
from functools import partial

import msgspec
import pytest
from syrupy.assertion import SnapshotAssertion
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from syrupy.location import PyTestLocation
from syrupy.types import SnapshotIndex

from dsh_conformance.report.model import Result
from dsh_conformance.suite import snapshots, worker
from dsh_conformance.suite.contract import Area, Contract
from dsh_conformance.suite.plan import PlannedCell
from dsh_conformance.suite.worker import PlayedCell

Send = Callable[[msgspec.Struct], None]


class AreaSnapshot(SingleFileSnapshotExtension):
    """One file for each DSH version and area, whichever Node runs it."""

    _write_mode = WriteMode.TEXT

    @classmethod
    def get_location(cls, *, test_location: PyTestLocation, index: SnapshotIndex) -> str:
        return str(snapshots.path_of(*str(index).split("/")))


@pytest.fixture
def send(request: pytest.FixtureRequest, planned: PlannedCell) -> Send:
    return partial(worker.send, request, planned.key)


def _conclude(result: Result, send: Send) -> None:
    send(result)
    if not result.expected:
        pytest.fail(result.message, pytrace=False)


def test_scenarios_leave_traces(played: PlayedCell, send: Send) -> None:
    send(played.evidence)
    assert played.evidence.traces


def test_contract(played: PlayedCell, contract: Contract, send: Send) -> None:
    _conclude(played.judge.contract(contract), send)


def test_snapshot(played: PlayedCell, area: Area, snapshot: SnapshotAssertion, send: Send) -> None:
    stored = snapshot(name=f"{played.judge.reference}/{area.name}", extension_class=AreaSnapshot)
    _conclude(played.judge.snapshot(area, lambda actual: bool(actual == stored)), send)
