"""No contract can be green by absence, and each can fail."""

import ast
import re
from pathlib import Path

import pytest

from counterexamples import COUNTEREXAMPLES
from dsh_conformance import suites
from dsh_conformance.protocol.records import UndeclaredError, require_declared
from dsh_conformance.protocol.trace import Record, Trace
from dsh_conformance.suites.run.catalog import AREAS, CONTRACTS, RULES
from support.command import NEWEST, SEED_ERA
from support.edits import END, add, drop, edited
from support.judging import verdict_of

each_contract = pytest.mark.parametrize(
    "contract",
    [
        pytest.param(
            rule, id=id_, marks=[pytest.mark.samples] if id_.startswith("browser.") else []
        )
        for id_, rule in CONTRACTS.items()
    ],
)


@pytest.fixture
def its_traces(contract, request):
    is_of_the_page = contract.id.startswith("browser.")
    return request.getfixturevalue("recorded_in_a_browser" if is_of_the_page else "recorded")


def with_edit(contract, recorded, edit):
    """On a host on which it passes, if any does."""

    def verdict_on(dsh):
        return ["pass", "fail", "not-applicable"].index(
            verdict_of(contract, recorded[dsh], dsh).verdict
        )

    dsh = min(recorded, key=verdict_on)
    name = contract.traces[0]
    return verdict_of(contract, recorded[dsh] | {name: edited(recorded[dsh][name], edit)}, dsh)


def test_every_contract_has_one_counterexample():
    assert sorted(COUNTEREXAMPLES) == sorted(CONTRACTS)


@each_contract
def test_fails_on_its_counterexample(contract, its_traces):
    result = with_edit(contract, its_traces, COUNTEREXAMPLES[contract.id])
    assert (result.verdict, result.expected) == ("fail", False)
    assert result.message
    assert result.offending


@each_contract
def test_is_inconclusive_without_evidence(contract):
    bookends = (Record(0, 0, "probe/loaded", {}), Record(1, 0, "scenario/finished", {}))
    dsh = SEED_ERA if contract.hosts.startswith("up to") else NEWEST
    for records in ((), bookends):
        traces = {name: Trace(name, records) for name in contract.traces}
        assert verdict_of(contract, traces, dsh).verdict == "inconclusive"
    assert verdict_of(contract, {}, dsh).verdict == "inconclusive"


@each_contract
def test_is_inconclusive_on_a_cut_off_or_failed_trace(contract, its_traces):
    assert with_edit(contract, its_traces, drop(END)).verdict == "inconclusive"
    failed = with_edit(contract, its_traces, add("scenario/failed", before=END, error="the cause"))
    assert (failed.verdict, failed.message) == ("inconclusive", "the cause")


def test_ids_are_unique_and_promises_are_one_line():
    assert len(RULES) == sum(len(area.rules) + bool(area.snapshot_kinds) for area in AREAS)
    for contract in CONTRACTS.values():
        assert re.fullmatch(r"[a-z-]+\.[a-z0-9-]+", contract.id)
        assert re.fullmatch(r".{10,110}\.", contract.promise)


def test_scenario_names_are_unique():
    scenarios = {scenario for area in AREAS for scenario in area.scenarios.values()}
    assert len({scenario.name for scenario in scenarios}) == len(scenarios)


def test_areas_import_neither_pytest_nor_subprocess():
    for module in Path(suites.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(module.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = {getattr(node, "module", None), *(alias.name for alias in node.names)}
                assert not names & {"pytest", "subprocess"}, module


def test_a_misspelt_kind_or_field_is_an_error():
    trace = Trace("any", (Record(0, 0, "process/exit", {"code": 0}),))
    assert trace.records[0]["orphans"] is None
    for ask in (
        lambda: trace.all("process/exited"),
        lambda: trace.first("process/exit", cod=0),
        lambda: trace.records[0]["orphan"],
    ):
        with pytest.raises(UndeclaredError):
            ask()


def test_every_real_record_is_as_declared(recorded):
    for traces in recorded.values():
        for record in (record for trace in traces.values() for record in trace.records):
            require_declared(record.kind, *record.fields)
