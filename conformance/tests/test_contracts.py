"""No contract can be green by absence, and each can fail."""

import ast
import re
from pathlib import Path

import pytest

from counterexamples import COUNTEREXAMPLES
from dsh_conformance.suite import areas
from dsh_conformance.suite.catalog import CONTRACTS, all_ids
from dsh_conformance.trace import Record, Trace
from support.edits import END, add, drop, edited

each_contract = pytest.mark.parametrize("contract", CONTRACTS.values(), ids=list(CONTRACTS))


def passing_traces(contract, recorded):
    return next(traces for traces in recorded.values() if contract.judge(traces).verdict == "pass")


def with_edit(contract, recorded, edit):
    traces = passing_traces(contract, recorded)
    name = contract.scenarios[0].name
    return contract.judge(traces | {name: edited(traces[name], edit)})


def test_every_contract_has_one_counterexample():
    assert sorted(COUNTEREXAMPLES) == sorted(CONTRACTS)


@each_contract
def test_fails_on_its_counterexample(contract, recorded):
    result = with_edit(contract, recorded, COUNTEREXAMPLES[contract.id])
    assert (result.verdict, result.expected) == ("fail", False)
    assert result.message
    assert result.offending


@each_contract
def test_is_inconclusive_without_evidence(contract):
    bookends = (Record(0, 0, "probe/loaded", {}), Record(1, 0, "scenario/finished", {}))
    for records in ((), bookends):
        traces = {scenario.name: Trace(scenario.name, records) for scenario in contract.scenarios}
        assert contract.judge(traces).verdict == "inconclusive"
    assert contract.judge({}).verdict == "inconclusive"


@each_contract
def test_is_inconclusive_on_a_cut_off_or_failed_trace(contract, recorded):
    assert with_edit(contract, recorded, drop(END)).verdict == "inconclusive"
    failed = with_edit(contract, recorded, add("scenario/failed", before=END, error="the cause"))
    assert (failed.verdict, failed.message) == ("inconclusive", "the cause")


def test_ids_are_unique_and_promises_are_one_line():
    assert len(set(all_ids())) == len(all_ids())
    for contract in CONTRACTS.values():
        assert re.fullmatch(r"[a-z-]+\.[a-z0-9-]+", contract.id)
        assert re.fullmatch(r".{10,110}\.", contract.promise)


def test_scenario_names_are_unique():
    scenarios = {scenario for contract in CONTRACTS.values() for scenario in contract.scenarios}
    assert len({scenario.name for scenario in scenarios}) == len(scenarios)


def test_areas_import_neither_pytest_nor_subprocess():
    for module in Path(areas.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(module.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = {getattr(node, "module", None), *(alias.name for alias in node.names)}
                assert not names & {"pytest", "subprocess"}, module
