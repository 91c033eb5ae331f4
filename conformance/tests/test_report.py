"""``report``, the stored evidence, and the files that every run writes."""

import json
import socket
from itertools import product
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from dsh_conformance.commands.report import merged
from dsh_conformance.protocol.trace import Record
from dsh_conformance.report import markdown, store
from dsh_conformance.report.model import CellReport, Comparison, Report, Result, SurfaceChange
from dsh_conformance.report.traced import TracedReport
from dsh_conformance.suites.run.catalog import USUAL_COUNT
from dsh_conformance.versions import known
from support.command import NEWEST, ONE_CELL, REPOSITORY, SEED_ERA
from support.reports import EVIDENCE, edit_report, stored_cells
from support.variants import FIXTURES
from support.workers import socket_worker

HOSTILE = "<script>alert(1)</script> `` | [x](javascript:y) @all \x1b[2J ]]> &amp;\n# heading"


@pytest.fixture
def shard(tmp_path, gate):
    return stored_cells(tmp_path, NEWEST, gate.out)


def test_the_stored_evidence_is_a_green_report_of_every_known_host():
    stored, judged = store.load(EVIDENCE).report, merged([EVIDENCE]).report
    assert (stored.exit_code, judged.exit_code) == (0, 0)
    matrix = product(known().dsh, map(known().nodes.get, known().default_nodes))
    assert [(cell.dsh, cell.node) for cell in stored.cells] == list(matrix), "run: nox -s evidence"


@pytest.mark.parametrize(
    "folder", sorted((REPOSITORY / "fixtures/stored-reports").iterdir()), ids=lambda p: p.name
)
def test_a_report_of_an_earlier_release_opens_whole(cli, folder):
    def verdicts(report):
        return [[(r["id"], r["verdict"]) for r in cell["results"]] for cell in report["cells"]]

    outcome = cli("report", folder, "--out", "out")
    assert outcome.code in (0, 1), outcome.stderr
    assert verdicts(outcome.report) == verdicts(json.loads((folder / "report.json").read_text()))


def test_judging_again_needs_no_host_and_changes_nothing(cli, gate, tmp_path):
    outcome = cli("report", gate.out, "--out", "out", DSH_CONFORMANCE_CACHE=tmp_path / "none")
    assert (outcome.code, outcome.report) == (0, gate.report)
    assert not (tmp_path / "none").exists()


def test_shards_by_cell_and_by_area_merge(cli, gate, tmp_path):
    cli("run", *ONE_CELL, "--only", "llm.never-throws", "--out", "one")
    cli("run", *ONE_CELL, "--only", "runtime", "--out", "two")
    joined = cli("report", "one", "two", stored_cells(tmp_path, SEED_ERA, gate.out), "--out", "one")
    newest, older = joined.report["cells"]
    assert (joined.code, older["dsh"]) == (0, SEED_ERA)
    assert [r["id"] for r in newest["results"]][-2:] == ["runtime.snapshot", "llm.never-throws"]
    assert cli("report", "one", "--out", "again").report == joined.report


def test_cells_of_different_platforms_stay_apart(cli, gate, shard):
    with edit_report(shard) as report:
        report["cells"][0]["platform"] = "darwin-arm64"
    outcome = cli("report", gate.out, shard, "--out", "out")
    assert (outcome.code, len(outcome.report["cells"])) == (0, 5)
    assert f"{NEWEST} (pypi, darwin-arm64)" in (outcome.out / "report.md").read_text()


def test_a_report_of_an_earlier_release_serves_as_a_baseline(cli):
    stored = REPOSITORY / "fixtures/stored-reports/run-schema-1"
    only = [f"--only={name}" for name in store.load(stored).report.cells[-1].only]
    outcome = cli("run", *ONE_CELL, *only, "--baseline", stored)
    assert (outcome.code, outcome.report["baseline"][0]["contracts"]) == (0, []), outcome.stdout
    assert "contracts were run" in cli("report", stored, "--out", "again").stdout


def cut_off(path):
    path.write_bytes(path.read_bytes()[:-40])


def edit(change):
    def apply(directory):
        with edit_report(directory) as report:
            change(report, report["cells"][0])

    return apply


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda d: cut_off(d / "report.json"), "cut off or damaged"),
        (lambda d: [cut_off(path) for path in (d / "traces").iterdir()], "was altered"),
        (lambda d: [path.unlink() for path in (d / "traces").iterdir()], "No such file"),
        (edit(lambda report, _: report.update(complete=False)), "run that was cut off"),
        (edit(lambda report, _: report.update(schema=2)), "needs a newer"),
        (
            edit(lambda _, cell: cell["results"][0].update(verdict="fail")),
            "runtime.sqlite the verdict pass",
        ),
        (edit(lambda _, cell: cell["results"].pop(0)), "runtime.sqlite was added or taken out"),
        (edit(lambda _, cell: cell.update(status="fail")), "the status should be pass"),
        (edit(lambda _, cell: cell.update(dsh="0.4.0")), "was altered"),
        (edit(lambda _, cell: cell.pop("traces")), "names no traces"),
        (edit(lambda _, cell: cell["packages"].clear()), "packages differ"),
        (edit(lambda report, _: report.update(probes="other")), "`probes` differs"),
    ],
)
def test_a_bad_report_is_refused_with_its_cause(cli, gate, shard, damage, cause):
    damage(shard)
    outcome = cli("report", shard, gate.out, "--out", "out")
    assert (outcome.code, cause in outcome.stderr) == (2, True), outcome.stderr
    assert not outcome.out.exists()


def test_shards_that_disagree_are_refused(cli, host_copy, shard):
    copy = ("--dsh", host_copy, "--node", "22.22", "--only", "events.failed-turn-carries-the-code")
    cli("run", *copy, "--out", "before")
    host_copy.replace("dsh-llm-deepseek", 'code = "SERVER"', 'code = "OTHER"')
    cli("run", *copy, "--out", "after")
    outcome = cli("report", "before", "after", "--out", "out")
    assert (outcome.code, "is pass and fail" in outcome.stderr) == (2, True)


@pytest.mark.parametrize("name", store.DERIVED)
def test_a_file_of_the_users_is_never_replaced(cli, shard, tmp_path, name):
    (tmp_path / name).write_text("mine")
    assert cli("report", shard, "--out", ".").code == 2
    assert (tmp_path / name).read_text() == "mine"


def test_a_run_writes_every_format(gate):
    suites = ElementTree.parse(gate.out / "junit.xml").getroot()
    assert (suites.get("failures"), suites.get("errors"), len(suites)) == ("0", "0", 4)
    assert suites[1].get("tests") == str(USUAL_COUNT)
    assert "passing" in "".join(ElementTree.parse(gate.out / "badge.svg").getroot().itertext())
    assert "| 0.2.1-rc.2 (pypi) | ➖ **unsupported**" in (gate.out / "report.md").read_text()
    assert (gate.out / "report.schema.json").read_bytes() == store.schema()


def hostile_report(results=1):
    record = Record(0, 0, HOSTILE, {HOSTILE: HOSTILE})
    failed = [
        Result(f"a.{n}{HOSTILE}", "fail", False, HOSTILE, HOSTILE, HOSTILE, [record])
        for n in range(results)
    ]
    cell = CellReport(HOSTILE, HOSTILE, "fail", HOSTILE, failed, command=HOSTILE, refused=[HOSTILE])
    change = Comparison(
        HOSTILE, "", surface=[SurfaceChange("exports", HOSTILE, [HOSTILE], [])], notes=[HOSTILE]
    )
    return Report(1, True, HOSTILE, False, [cell], HOSTILE, baseline=[change])


def test_text_stays_text(tmp_path):
    store.ReportFolder(tmp_path).write(TracedReport(hostile_report()))
    assert "<script" not in (tmp_path / "report.html").read_text()
    for name in ("junit.xml", "badge.svg"):
        assert not list(ElementTree.parse(tmp_path / name).iter("script"))
    page = MarkdownIt().enable("table").render((tmp_path / "report.md").read_text())
    assert [page.count(tag) for tag in ("<script", "<a ", "<h1", "\x1b", "<td")] == [0, 0, 0, 0, 2]


def test_markdown_fits_a_pull_request():
    assert 50_000 < len(markdown.render(hostile_report(results=2000))) < 65_536


@pytest.mark.parametrize(
    ("arguments", "trace"),
    [(["run", "--only", "llm"], "llm-stop"), (["check", FIXTURES / "jotter-memory"], "tour")],
    ids=["run", "check"],
)
def test_remote_workers_over_a_socket_gateway(cli, tmp_path, arguments, trace):
    with socket_worker(remote := tmp_path / "remote") as (spec, _):
        outcome = cli(*arguments, *ONE_CELL, "--keep", "--tx", spec)
    assert outcome.code == 0, outcome.stdout + outcome.stderr
    assert trace in outcome.traces(outcome.cell)
    assert list(remote.glob("dsh-conformance-*/home")), "the hosts ran on the worker's side"
    assert not list(remote.rglob("report.*"))


def test_a_gateway_that_is_not_there(cli):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        outcome = cli("run", *ONE_CELL, "--tx", f"socket=127.0.0.1:{closed.getsockname()[1]}")
    assert (outcome.code, outcome.report["complete"]) == (3, False)
    assert "refused" in outcome.cell["reason"]
