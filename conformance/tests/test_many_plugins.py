"""`check` of several plugins: the list, the regressions, and a sweep that is cut short or spread out."""

import json
import shutil
import signal
import subprocess
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect, sync_playwright

from dsh_conformance.engine.matrix import Matrix
from dsh_conformance.errors import UsageError
from dsh_conformance.plugins.listing import Selection
from dsh_conformance.report import regressions, store, sweep
from dsh_conformance.report.model import CellReport, Result
from dsh_conformance.report.traced import TracedReport
from support.command import NEWEST, PROGRAM, SEED_ERA, environment, wait_until
from support.plugins import applying, tool, write_plugin
from support.variants import FIXTURES
from support.workers import socket_worker

GATE = "package.passes-the-version-gate"


def cell(subject, dsh, *broken, status=None):
    """Each of ``broken`` is a rule's id, followed by the names that the plugin lacks."""
    ids = dict.fromkeys(["api.members-exist", "upgrade.no-silent-loss", "tools.work", GATE])
    results = {id_: Result.of(id_, "", "pass") for id_ in ids}
    for id_, *lacks in map(str.split, broken):
        results[id_] = Result(id_, "fail", False, "it broke", "", lacks=lacks)
    status = status or ("fail" if broken else "pass")
    listed = [] if status == "error" else list(results.values())
    return CellReport(dsh, "22.22.2", status, "", listed, subject=subject, spec=subject)


def headings(changes):
    return [heading for heading, _ in regressions.by_cause(changes.regressions)]


def test_regressions_are_grouped_by_cause_and_ranked():
    lost = ("api.members-exist settings.register", "upgrade.no-silent-loss")
    plugins = [
        [cell("a@1", SEED_ERA), cell("a@1", NEWEST, GATE)],
        [cell("b@1", NEWEST, *lost), cell("b@1", SEED_ERA)],
        [cell("c@1", SEED_ERA, "tools.work"), cell("c@1", NEWEST, "tools.work", *lost)],
        [cell("d@1", SEED_ERA, "tools.work"), cell("d@1", NEWEST)],
    ]
    found = regressions.joined([regressions.changes_of(each, None) for each in plugins])
    assert headings(found) == [
        "`settings.register` is gone: 2 plugins",
        "The version gate refuses it: 1 plugin",
    ]
    assert found.mended == [f"d@1, DSH {NEWEST} on Node 22.22.2"]


@pytest.mark.parametrize(
    ("was", "now", "code"),
    [
        (cell("a@1", NEWEST, "tools.work"), cell("a@2", NEWEST, "tools.work"), 0),
        (cell("a@1", SEED_ERA), cell("a@2", NEWEST, "tools.work"), 1),
        (
            cell("a@1", NEWEST, "api.members-exist x"),
            cell("a@1", NEWEST, "api.members-exist x y"),
            1,
        ),
        (cell("a@1", NEWEST), cell("a@1", NEWEST, status="error"), 3),
        (cell("a@1", NEWEST, status="error"), cell("a@1", NEWEST, status="error"), 0),
        (cell("b@1", NEWEST), cell("a@1", NEWEST, status="error"), 3),
    ],
)
def test_against_a_baseline_only_a_regression_fails(was, now, code):
    assert regressions.changes_of([now], regressions.Baseline([was])).exit_code == code


def test_a_list_is_read_as_editors_save_it(tmp_path):
    (tmp_path / "我的 插件").mkdir()
    text = "\ufeff# ours\r\n\r\n 我的 插件 \r\nuser/repo#v2\t# pinned\r\nleft-pad\rleft-pad\n./我的 插件/"
    (path := tmp_path / "list.txt").write_bytes(text.encode())
    assert Selection([], [path]).specs() == [
        str(tmp_path / "我的 插件"),
        "user/repo#v2",
        "left-pad",
    ]
    assert Selection([], [path], (2, 2)).specs() == ["user/repo#v2"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"# nothing\n", "names no plugin"),
        ("left-pad".encode("utf-16"), "not UTF-8"),
        ("left-pad".encode("utf-16-le"), "not UTF-8"),
        (b"".join(b"p%d\n" % n for n in range(10_001)), "the limit is 10,000"),
    ],
    ids=["empty", "utf-16", "utf-16 with no mark", "too long"],
)
def test_a_bad_list_is_refused_with_its_cause(tmp_path, content, cause):
    (path := tmp_path / "list.txt").write_bytes(content)
    with pytest.raises(UsageError, match=cause):
        Selection([], [path]).specs()


def write_sweep(out, plugins):
    head, pages = Matrix().report("check", subject=None), []
    head.complete = True
    for cells in plugins:
        own = Matrix(cells).report("check", subject=cells[0].subject)
        own.inputs = "made up"
        pages.append(sweep.page_for(cells[0].subject))
        with store.ReportFolder(out / pages[-1]) as folder:
            folder.write(TracedReport(own))
    with store.ReportFolder(out) as folder:
        return sweep.write(folder, head, pages)


def test_the_table_can_be_filtered_and_text_stays_text(tmp_path):
    odd = "<script>x</script> | [a](b) ../@1"
    plugins = [
        [cell("fine@1", SEED_ERA), cell("fine@1", NEWEST)],
        [cell(odd, SEED_ERA), cell(odd, NEWEST, "tools.work")],
    ]
    assert write_sweep(tmp_path, plugins).exit_code == 1
    assert ElementTree.parse(tmp_path / "junit.xml").getroot().get("failures") == "1"
    markdown = MarkdownIt().enable("table").render((tmp_path / "report.md").read_text())
    assert [markdown.count(tag) for tag in ("<script", "<a ", "<td")] == [0, 0, 6]
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("google-chrome")
        page = playwright.chromium.launch(executable_path=program).new_page()
        page.goto((tmp_path / "report.html").as_uri())
        expect(page.locator(".plugins a:visible")).to_have_text([odd, "fine@1"])
        page.get_by_label("passed (1)").check()
        page.locator(".plugins a:visible").click()
        expect(page.locator("body")).to_contain_text("Plugin: fine@1")


def test_a_new_sweep_removes_only_the_reports_of_plugins_that_have_left(tmp_path):
    write_sweep(tmp_path, [[cell(name, NEWEST)] for name in ("a@1", "b@1", "c@1")])
    (mine := tmp_path / sweep.page_for("c@1") / "notes.txt").write_text("mine")
    write_sweep(tmp_path, [[cell("a@1", NEWEST)]])
    assert not (tmp_path / sweep.page_for("b@1")).exists()
    assert list(mine.parent.iterdir()) == [mine]


def test_diff_compares_two_sweeps(cli, tmp_path):
    write_sweep(tmp_path / "old", [[cell("a@1", SEED_ERA)], [cell("b@1", SEED_ERA, "tools.work")]])
    write_sweep(
        tmp_path / "new", [[cell("a@1", NEWEST, GATE)], [cell("b@1", NEWEST, "tools.work")]]
    )
    outcome = cli("diff", "old", "new", "--out", "page")
    assert (outcome.code, "b@1" in outcome.stdout) == (1, False)
    for text in (outcome.stdout, (outcome.out / "diff.html").read_text()):
        assert "The version gate refuses it: 1 plugin" in text
    assert cli("diff", "new", "new").code == 0


def small_plugins(tmp_path, count):
    code = applying(tool())
    return [write_plugin(tmp_path / f"p{n}", code, name=f"dsh-p{n}") for n in range(count)]


def statuses(outcome):
    return [(each["subject"], each["status"]) for each in outcome.report["cells"]]


@pytest.mark.samples
def test_an_interrupted_sweep_goes_on_and_a_missing_plugin_costs_its_own_row(cli, tmp_path):
    plugins = [*small_plugins(tmp_path, 2), tmp_path / "absent"]
    arguments = ["check", *map(str, plugins), "--dsh", NEWEST, "-n", "1"]
    options = {"cwd": tmp_path, "env": environment(), "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([PROGRAM, *arguments], **options) as first:
        assert any(line.startswith("[1/3]") for line in first.stderr)
        first.send_signal(signal.SIGTERM)
    assert first.returncode == 3
    outcome = cli(*arguments)
    assert outcome.stderr.count("from before the interruption") == 1
    assert [status for _, status in statuses(outcome)] == ["pass", "pass", "error"]
    assert (outcome.code, outcome.report["complete"]) == (3, True)
    assert cli("report", outcome.out, "--out", "again").report["cells"] == outcome.report["cells"]


@pytest.mark.sweep
def test_shards_merge_and_serve_as_a_baseline(cli, tmp_path):
    names = ("settings-register", "dead-listener", "healthy-text-digest")
    (tmp_path / "list").write_text("\n".join(str(FIXTURES / "plugins" / name) for name in names))
    for number in (1, 2):
        cli("check", "--list", "list", "--shard", f"{number}/2", "--out", f"shard-{number}")
    whole = cli("report", "shard-1", "shard-2", "--out", "whole")
    assert (whole.code, len(whole.report["cells"])) == (1, 6), whole.stderr
    assert "`settings.register` is gone: 1 plugin" in whole.stdout
    assert "`agent/session-start` is gone: 1 plugin" in whole.stdout
    again = cli("check", "--list", "list", "--shard", "2/2", "--dsh", NEWEST, "--baseline", "whole")
    assert (again.code, again.cell["status"]) == (0, "fail"), again.stdout


@pytest.mark.sweep
def test_a_plugin_that_hangs_or_floods_costs_only_its_own_row(cli, tmp_path):
    hangs = write_plugin(tmp_path / "hangs", applying("for (;;);"), name="dsh-hangs")
    flood = "for (let n = 0; n < 9999; n++) console.error('x'.repeat(9999))"
    floods = write_plugin(tmp_path / "floods", applying(flood), name="dsh-floods")
    plugins = (hangs, floods, *small_plugins(tmp_path, 1))
    outcome = cli("check", *plugins, "--dsh", NEWEST, "--timeout", "15")
    assert [status for _, status in statuses(outcome)] == ["fail", "fail", "pass"], outcome.stdout


@pytest.mark.sweep
def test_when_one_of_two_socket_workers_dies_the_other_takes_its_jobs(tmp_path):
    plugins = small_plugins(tmp_path, 4)
    with (
        socket_worker(tmp_path / "one") as (one, doomed),
        socket_worker(tmp_path / "two") as (two, _),
    ):
        argv = [PROGRAM, "check", *plugins, "--dsh", NEWEST, "--tx", one, "--tx", two]
        options = {"cwd": tmp_path, "env": environment(), "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(argv, **options) as sweeping:
            wait_until(lambda: list((tmp_path / "one").glob("*/trace.jsonl")))
            doomed.kill()
            said = sweeping.communicate()[1]
    assert (sweeping.returncode, "A worker died" in said) == (0, True), said
    report = json.loads((tmp_path / "reports/latest/report.json").read_text())
    assert [each["status"] for each in report["cells"]] == ["pass"] * 4
