"""Deviations, snapshots and statuses, on real traces that are then changed."""

import pytest

from dsh_conformance.errors import HarnessError
from dsh_conformance.report.model import CellReport, Report, Result
from dsh_conformance.suite import deviations, snapshots
from dsh_conformance.suite.catalog import AREAS, CONTRACTS
from dsh_conformance.suite.judge import Judge
from dsh_conformance.trace import Record, Trace
from dsh_conformance.versions import known
from support.command import NEWEST, SEED_ERA
from support.edits import END, add, at, change, edited

LLM = next(area for area in AREAS if area.name == "llm")
GONE = CONTRACTS["pre-step.session-start-event-fires"]


def with_new_chunk_field(traces):
    edit = change(at("llm/chunk", type="finish"), fields=["novelty"])
    return traces | {"llm-stop": edited(traces["llm-stop"], edit)}


def test_a_known_deviation_is_a_failure_marked_expected(recorded):
    result = Judge(NEWEST, "22.22.2", recorded[NEWEST]).contract(GONE)
    assert (result.verdict, result.expected) == ("fail", True)
    assert "agent/created" in result.deviation


def test_a_deviation_that_no_longer_holds_fails_the_cell(recorded):
    judge = Judge(NEWEST, "22.22.2", recorded[SEED_ERA])
    result = judge.contract(GONE)
    assert (result.verdict, result.expected) == ("pass", False)
    assert judge.status([result])[0] == "fail"


def test_a_deviation_does_not_excuse_missing_evidence():
    result = Judge(NEWEST, "22.22.2", {}).contract(GONE)
    assert (result.verdict, result.expected) == ("inconclusive", False)


def test_a_deviation_with_an_unknown_id_is_an_error():
    with pytest.raises(HarnessError, match=r"llm\.misspelt"):
        deviations.parse('[[contract]]\nid = "llm.misspelt"\nreason = "x"')


def test_deviations_name_known_versions():
    for entry in deviations.deviations().contract:
        assert set(entry.dsh or []) <= set(known().dsh)


def test_a_host_that_starts_where_it_is_known_not_to_fails_the_cell(recorded):
    assert Judge(NEWEST, "22.13.0", recorded[NEWEST]).status([])[0] == "fail"


@pytest.mark.parametrize(
    ("node", "status", "code"),
    [("22.13.0", "unsupported", 0), ("20.20.2", "unsupported", 3), ("22.22.2", "error", 3)],
)
def test_a_host_that_never_starts_is_excused_only_where_that_is_known(node, status, code):
    failed = Record(0, 0, "scenario/failed", {"error": "silence", "neverStarted": True})
    judge = Judge(NEWEST, node, {"plain-turn": Trace("plain-turn", (failed,))})
    results = [Result.of("runtime.sqlite", "", "pass"), judge.contract(GONE)]
    assert judge.status(results) == (status, "silence")
    cell = CellReport(NEWEST, node, status, "silence", results)
    assert Report(1, True, "0", False, [cell]).exit_code == code


def test_a_snapshot_mismatch_fails_on_a_known_version(recorded):
    result = Judge(NEWEST, "22.22.2", with_new_chunk_field(recorded[NEWEST])).snapshot(LLM)
    assert (result.verdict, result.expected) == ("fail", False)
    assert result.diff[0] == "in llm-stop:"
    assert [line[0] for line in result.diff[1:]] == ["-", "+"]


def test_a_snapshot_mismatch_is_drift_on_an_unseen_version(recorded):
    result = Judge("0.4.0", "22.22.2", with_new_chunk_field(recorded[NEWEST])).snapshot(LLM)
    assert (result.verdict, result.expected, result.message) == (
        "warn",
        True,
        f"differs from DSH {NEWEST}",
    )


def test_an_update_cannot_store_a_violation(recorded):
    traces = recorded[NEWEST]
    violated = traces | {"llm-stop": edited(traces["llm-stop"], add("llm/threw", before=END))}
    offered = []
    result = Judge(NEWEST, "22.22.2", violated).snapshot(LLM, offered.append)
    assert (offered, result.verdict) == ([], "fail")


def test_each_known_version_has_each_snapshot_and_no_others():
    wanted = {snapshots.path_of(version, area.name) for version in known().dsh for area in AREAS}
    assert set(snapshots.DIRECTORY.glob("*/*")) == wanted


@pytest.mark.parametrize(
    ("verdicts", "statuses", "complete", "code"),
    [
        (["pass"], ["pass"], True, 0),
        (["pass"], ["pass"], False, 3),
        (["not-applicable"], ["pass"], True, 3),
        (["pass"], ["pass", "error"], True, 3),
        (["fail"], ["error", "fail"], True, 1),
        ([], [], True, 3),
    ],
)
def test_exit_codes(verdicts, statuses, complete, code):
    results = [Result.of("a.b", "", verdict) for verdict in verdicts]
    cells = [CellReport("1", "2", status, "", results) for status in statuses]
    assert Report(1, complete, "0", False, cells).exit_code == code
