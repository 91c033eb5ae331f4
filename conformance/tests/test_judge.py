"""Deviations, snapshots and statuses, on real traces that are then changed."""

import pytest

from dsh_conformance.errors import HarnessError
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.report.model import CellReport, Report, Result
from dsh_conformance.suites.run import deviations, snapshots
from dsh_conformance.suites.run.catalog import AREAS
from dsh_conformance.versions import known
from support.command import NEWEST, SEED_ERA
from support.edits import END, add, at, change, edited
from support.judging import evidence, judged_cell

GONE = "pre-step.session-start-event-fires"


def with_new_chunk_field(traces):
    edit = change(at("llm/chunk", type="finish"), fields=["novelty"])
    return traces | {"llm-stop": edited(traces["llm-stop"], edit)}


def result_for(rule_id, traces, **options):
    (result,) = judged_cell(traces, only=[rule_id], **options).results
    return result


def test_a_known_deviation_is_a_failure_marked_expected(recorded):
    result = result_for(GONE, recorded[NEWEST])
    assert (result.verdict, result.expected) == ("fail", True)
    assert "agent/created" in result.deviation


def test_a_deviation_that_no_longer_holds_fails_the_cell(recorded):
    cell = judged_cell(recorded[SEED_ERA], only=[GONE])
    assert (cell.status, cell.results[0].verdict, cell.results[0].expected) == (
        "fail",
        "pass",
        False,
    )


def test_a_deviation_does_not_excuse_missing_evidence():
    result = result_for(GONE, {})
    assert (result.verdict, result.expected) == ("inconclusive", False)


def test_a_deviation_with_an_unknown_id_is_an_error(tmp_path):
    (path := tmp_path / "deviations.toml").write_text(
        '[[contract]]\nid = "llm.misspelt"\nreason = "x"'
    )
    with pytest.raises(HarnessError, match=r"llm\.misspelt"):
        deviations.read(path)


def test_deviations_name_known_versions():
    for entry in deviations.deviations().contract:
        assert set(entry.dsh or []) <= set(known().dsh)


def test_a_host_that_starts_where_it_is_known_not_to_fails_the_cell(recorded):
    assert judged_cell(recorded[NEWEST], node="22.13.0", only=["flush"]).status == "fail"


@pytest.mark.parametrize(
    ("node", "status", "code"),
    [("22.13.0", "unsupported", 0), ("20.20.2", "unsupported", 3), ("22.22.2", "error", 3)],
)
def test_a_host_that_never_starts_is_excused_only_where_that_is_known(recorded, node, status, code):
    failed = Trace("plain-turn").with_record("scenario/failed", error="silence", neverStarted=True)
    traces = {"plain-turn": failed, "node-features": recorded[NEWEST]["node-features"]}
    cell = judged_cell(traces, node=node, only=["runtime.sqlite", GONE])
    assert (cell.status, cell.reason) == (status, "silence")
    assert Report(1, True, "0", False, [cell]).exit_code == code


def test_a_snapshot_mismatch_fails_on_a_known_version(recorded):
    result = result_for("llm.snapshot", with_new_chunk_field(recorded[NEWEST]))
    assert (result.verdict, result.expected) == ("fail", False)
    assert result.diff[0] == "in llm-stop:"
    assert [line[0] for line in result.diff[1:]] == ["-", "+"]


def test_a_snapshot_mismatch_is_drift_on_an_unseen_version(recorded):
    result = result_for("llm.snapshot", with_new_chunk_field(recorded[NEWEST]), dsh="0.4.0")
    assert (result.verdict, result.expected, result.drift) == ("warn", True, True)
    assert result.message == f"differs from DSH {NEWEST}"


WITH_SNAPSHOTS = [area.name for area in AREAS if area.snapshot_kinds]


def test_an_update_cannot_store_a_violation(recorded, monkeypatch, tmp_path):
    monkeypatch.setattr(snapshots, "DIRECTORY", tmp_path)
    traces = recorded[NEWEST]
    violated = traces | {"llm-stop": edited(traces["llm-stop"], add("llm/threw", before=END))}
    snapshots.update(evidence(violated), AREAS, judged_cell(violated).results)
    assert {path.stem for path in tmp_path.glob("*/*")} == set(WITH_SNAPSHOTS) - {"llm"}


def test_each_known_version_has_each_snapshot_and_no_others():
    wanted = {
        snapshots.path_of(version, area) for version in known().dsh for area in WITH_SNAPSHOTS
    }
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
