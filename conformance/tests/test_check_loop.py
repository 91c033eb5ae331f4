"""From a failure to a fix: what `check` shows its author, and what it keeps out of the report."""

import json
import subprocess
from pathlib import Path

import pytest

from dsh_conformance.engine.matrix import Matrix
from dsh_conformance.redaction import Redactor
from dsh_conformance.report import terminal
from dsh_conformance.report.annotations import annotations
from dsh_conformance.report.model import CellReport, Result
from dsh_conformance.suites.plugin import config
from support.command import NEWEST, PROGRAM, environment
from support.plugins import applying, tool, write_plugin

sweep = pytest.mark.sweep


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("out/root-check", "out/root-check"),
        ("/root-check /rooted /root.bak ./root/a /srv/root/a", None),
        ("/root/a '/root' file:///root/a 在/root/a in /root.", "~/a '~' file://~/a 在~/a in ~."),
    ],
)
def test_the_home_is_hidden_only_where_it_is_a_whole_path(text, shown):
    assert Redactor({Path("/root"): "~"}).line(text) == (shown or text)


def report_of(*results, spec=""):
    cell = CellReport(NEWEST, "22.22.2", "fail", "", list(results), spec=spec)
    return Matrix([cell]).report("check", subject="a@1")


def test_one_cause_that_leaves_many_results_unjudged_is_printed_once(capsys, tmp_path):
    results = (Result.of(f"a.{n}", "", "inconclusive", "it did not boot") for n in range(25))
    terminal.show(report_of(*results), tmp_path)
    printed = capsys.readouterr().out
    assert (printed.count("it did not boot"), "a.0 and 24 more" in printed) == (1, True)


def test_a_finding_becomes_one_annotation_at_its_file_and_line(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    result = Result("tools.work", "fail", False, "5%\n::add-mask::x", "", location="a,b.js:7")
    (line,) = annotations(report_of(result, spec=str(tmp_path / "packages/mine")))
    assert line.startswith("::error title=tools.work,file=packages/mine/a%2Cb.js,line=7::In DSH")
    assert ("5%25 ::add-mask::x" in line, "\n" in line) == (True, False)


SCENARIOS = """
[config]
key = "kanarie-1234"
[[scenario]]
name = "wrong"
step = [{ prompt = "Hi", tool_calls = [{ name = "sum" }], model_sees = ["total 4"] }]
[[scenario]]
name = "right"
step = [{ prompt = "Hi" }]
"""


@pytest.mark.samples
def test_a_failure_shows_values_output_and_a_mapped_stack_but_the_report_does_not(cli, tmp_path):
    wrong = tool("sum", body="console.error('adding with', config.key); return 'total five'")
    code = applying(f"{wrong}\n{tool(body='return args.absent.length')}")
    plugin = write_plugin(tmp_path / "plugin", f"{code}\n//# sourceMappingURL=index.js.map")
    # Each line of index.js comes from the line ten further down in the source.
    mapping = {
        "version": 3,
        "sources": ["src/main.ts"],
        "names": [],
        "mappings": "AAUA" + ";AACA" * 6,
    }
    (plugin / "index.js.map").write_text(json.dumps(mapping))
    (plugin / config.FILE).write_text(SCENARIOS)
    outcome = cli("check", plugin, "--dsh", NEWEST)
    assert outcome.failed == {"scenario.wrong", "tools.work"}, outcome.stdout
    assert outcome.results["tools.work"]["location"] == "src/main.ts:15"
    private = [
        "the model sees 'total 4'",
        "sum({}) → total five",
        "adding with [config.key]",
        "(src/main.ts:15:",
    ]
    assert [
        text for text in [*private, "PASSED scenario.right"] if text not in outcome.stdout
    ] == []
    stored = repr(
        [outcome.report, outcome.traces(outcome.cell), (outcome.out / "report.html").read_text()]
    )
    assert [text for text in ("total five", "total 4", "adding with") if text in stored] == []
    assert "kanarie" not in outcome.stdout + stored


@sweep
def test_a_syntax_error_has_its_file_and_line(cli, tmp_path):
    plugin = write_plugin(tmp_path / "plugin", applying("const a = 1\nconst b = = 2"))
    outcome = cli("check", plugin, "--only", "tools", "--json")
    found = [
        r
        for cell in json.loads(outcome.stdout)["cells"]
        for r in cell["results"]
        if not r["expected"]
    ]
    assert [(r["id"], r["location"]) for r in found] == [("load.rows-activate", "index.js:5")] * 2


@sweep
def test_strict_verbose_and_keep(cli, tmp_path):
    plugin = write_plugin(tmp_path / "plugin", applying("console.log('hello from the plugin')"))
    options = ("--dsh", NEWEST, "--only", "habits", "--strict", "--verbose", "--keep")
    (temp := tmp_path / "temp").mkdir()
    outcome = cli("check", plugin, *options, TMPDIR=temp)
    assert (outcome.code, outcome.results["habits.stdout-stays-clean"]["verdict"]) == (1, "warn")
    assert f"[DSH {NEWEST}] hello from the plugin" in outcome.stderr
    assert any("hello from the plugin" in path.read_text() for path in temp.glob("*/output.log"))
    assert any("Read the README" in path.read_text() for path in temp.glob("*/requests.jsonl"))
    assert cli("report", outcome.out, "--out", "again").code == 1
    assert "did you mean habits?" in cli("check", plugin, "--only", "habit").stderr


@sweep
def test_watch_checks_again_after_a_change(tmp_path):
    plugin = write_plugin(tmp_path / "plugin", applying(tool(body="gone()")))
    argv = [PROGRAM, "check", ".", "--dsh", NEWEST, "--watch"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(argv, cwd=plugin, env=environment(), **pipes) as watching:
        conclusions = (line for line in watching.stdout if "Report: " in line)
        try:
            assert next(conclusions).startswith("Something is broken")
            (plugin / "index.js").write_text(applying(tool()))
            assert next(conclusions).startswith("All is as expected")
        finally:
            watching.terminate()


@sweep
def test_init_writes_a_scenario_that_passes_and_can_fail(tmp_path, cli):
    schema = "{ type: 'object', properties: { 名: { type: 'string' } }, required: ['名'] }"
    plugin = write_plugin(
        tmp_path / "plugin", applying(tool(parameters=schema, body="return 'Kept it 7'"))
    )
    (plugin / ".gitignore").write_bytes(b"lib\r\ndist")
    subprocess.run([PROGRAM, "init"], cwd=plugin, env=environment(), check=True)
    assert (plugin / ".gitignore").read_bytes() == b"lib\r\ndist\r\n/reports/latest/\r\n"
    assert "PASSED scenario.its tools answer" in cli("check", plugin, "--dsh", NEWEST).stdout
    (plugin / "index.js").write_text(applying(tool(parameters=schema)))
    assert cli("check", plugin, "--dsh", NEWEST).failed == {"scenario.its tools answer"}
