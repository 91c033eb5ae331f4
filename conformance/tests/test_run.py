"""``run`` on real hosts."""

import hashlib
import json
import shutil
from collections import Counter
from pathlib import Path

import jsonschema
import pytest

from dsh_conformance.errors import ScenarioError
from dsh_conformance.launch.testbed import open_testbed
from dsh_conformance.model import Gate, Reply, ScriptedModel
from dsh_conformance.suites.run import snapshots
from dsh_conformance.suites.run.catalog import RULES, USUAL_COUNT
from dsh_conformance.toolchain.settings import Settings
from support.command import NEWEST, ONE_CELL, REPOSITORY, SEED_ERA, processes_in
from support.hosts import real_cell


def test_the_gate_is_green_and_shows_a_matrix(gate):
    assert gate.code == 0, gate.stdout
    assert [(c["dsh"], c["node"], c["status"]) for c in gate.report["cells"]] == [
        (SEED_ERA, "22.13.0", "unsupported"),
        (SEED_ERA, "22.22.2", "pass"),
        (NEWEST, "22.13.0", "unsupported"),
        (NEWEST, "22.22.2", "pass"),
    ]
    rows = [line.split() for line in gate.stdout.splitlines()]
    assert [NEWEST, "(pypi)", "unsupported", "pass"] in rows


def test_the_report_is_whole_and_fits_its_schema(gate):
    schema = json.loads((REPOSITORY / "docs/report.schema.json").read_text())
    jsonschema.validate(gate.report, schema)
    assert gate.report["complete"]
    for cell in gate.report["cells"]:
        assert [result["id"] for result in cell["results"]] == [
            id_ for id_ in RULES if not id_.startswith("browser.")
        ]
        saved = (gate.out / cell["traces"]["path"]).read_bytes()
        assert hashlib.sha256(saved).hexdigest() == cell["traces"]["sha256"]


def test_a_cell_says_exactly_what_ran(gate):
    cell = gate.report["cells"][-1]
    assert (cell["dsh_source"], cell["node_source"]) == ("pypi", "conda-forge")
    assert cell["packages"]["@deepseek-ai/dsh-headless"] == NEWEST
    assert cell["packages"]["@deepseek-ai/cordis"] == "4.0.5"
    assert {"id": "session-title-llm", "disabled": True} in cell["overrides"]
    assert "refused" not in cell
    assert (cell["platform"][:6], cell["confinement"] != "none") == ("linux-", True)
    digests = [each["digest"] for each in gate.report["cells"]]
    assert digests[0] == digests[1] != digests[2] == digests[3]
    about = Counter(result.get("about", "host") for result in cell["results"])
    assert about["reference-plugin"] == sum(
        id_.startswith(("memory.", "observer.")) for id_ in RULES
    )
    assert gate.report["date"] in gate.stdout
    assert "contracts were run" not in gate.stdout


def test_a_narrow_run_says_so_in_every_format(cli):
    outcome = cli("run", *ONE_CELL, "--only", "runtime")
    for name in ("report.md", "report.html", "junit.xml", "badge.svg"):
        assert f"9 of {USUAL_COUNT}" in (outcome.out / name).read_text()
    assert f"Only 9 of {USUAL_COUNT} contracts were run" in outcome.stdout


def test_node_22_13_gives_the_real_cause_and_still_judges_the_runtime(gate):
    cell = gate.report["cells"][0]
    assert "import.meta.main" in cell["reason"]
    results = {result["id"]: result for result in cell["results"]}
    assert results["runtime.sqlite"]["verdict"] == "pass"
    fts5 = results["runtime.fts5"]
    assert (fts5["verdict"], fts5["expected"]) == ("fail", True)
    assert "no such module: fts5" in fts5["message"]
    others = {r["verdict"] for id_, r in results.items() if not id_.startswith("runtime.")}
    assert others == {"not-applicable"}


def test_an_old_host_on_node_22_13_gives_its_crash_and_nothing_judged_is_not_green(cli):
    outcome = cli("run", "--dsh", "0.1.2rc1", "--node", "22.13", "--only", "flush")
    assert outcome.cell["status"] == "unsupported"
    assert "zstd" in outcome.cell["reason"].lower()
    assert outcome.code == 3


@pytest.mark.samples
def test_the_npm_host_and_the_bundled_node(cli):
    only = ("--only", "runtime", "--only", "flush", "--only", "log.older-log-migrates-whole")
    hosts = ("--dsh", "0.1.0-rc.8", "--dsh", NEWEST, "--node", "bundled", "--node", "25")
    outcome = cli("run", *hosts, *only)
    assert outcome.code == 0, outcome.stdout
    assert [(c["dsh_source"], c["node"], c["status"]) for c in outcome.report["cells"]] == [
        ("npm", "bundled", "unsupported"),
        ("npm", "25.8.2", "pass"),
        ("pypi", "24.22.0", "pass"),
        ("pypi", "25.8.2", "pass"),
    ]


def test_a_partial_update_leaves_other_snapshots_alone(cli):
    def stored():
        return {path: path.read_bytes() for path in snapshots.DIRECTORY.glob("*/*")}

    before = stored()
    assert cli("run", *ONE_CELL, "--only", "runtime", "--update-snapshots").code == 0
    assert stored() == before


def test_the_users_pytest_set_up_does_not_leak_in(cli, tmp_path):
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --no-such-option\n")
    (tmp_path / "conftest.py").write_text("raise SystemExit('leaked')\n")
    hostile = {"PYTEST_ADDOPTS": "-k nothing", "PYTEST_PLUGINS": "no_such_plugin"}
    outcome = cli("run", "--node", "22.22", "--only", "runtime", "-n", "2", **hostile)
    assert outcome.code == 0, outcome.stdout
    assert {path.name for path in tmp_path.iterdir()} == {"pytest.ini", "conftest.py", "reports"}


@pytest.mark.parametrize("keep", [False, True])
def test_homes_are_removed_unless_kept_and_the_real_one_is_untouched(cli, tmp_path, keep):
    temp, home = tmp_path / "临时 temp", tmp_path / "home"
    temp.mkdir()
    home.mkdir()
    arguments = [*ONE_CELL, "--only", "boot.completed-turn-exits-0", *(["--keep"] if keep else [])]
    outcome = cli("run", *arguments, TMPDIR=temp, HOME=home, DSH_HOME=home / ".dsh")
    assert outcome.code == 0, outcome.stdout
    assert len(list(temp.iterdir())) == len(list(temp.glob("*/home/.dsh/sessions"))) == keep
    assert (str(temp) in outcome.stderr) == keep
    assert not list(home.iterdir())
    assert not processes_in(temp)


def test_live_uses_the_users_key_and_endpoint_for_what_needs_no_script(cli, tmp_path):
    key = "canary-live-key-5501"
    with ScriptedModel(api_key=key) as endpoint:
        endpoint.on(lambda ask: True, Reply("canary-live-reply"))
        live = {"DEEPSEEK_API_KEY": key, "DEEPSEEK_BASE_URL": endpoint.url, "TMPDIR": tmp_path}
        outcome = cli("run", *ONE_CELL, "--live", "--keep", **live)
    assert outcome.code == 0, outcome.stdout
    assert endpoint.saw("private-prompt")
    assert outcome.results["llm.stop-ends-in-terminal-chunk"]["verdict"] == "pass"
    assert outcome.results["llm.abort-and-timeout-differ-only-in-signal"]["verdict"] == "pass"
    assert outcome.results["flush.explicit-flush-is-durable"]["verdict"] == "pass"
    assert outcome.results["llm.http-401-ends-in-terminal-chunk"]["verdict"] == "not-applicable"
    shown = outcome.stdout + json.dumps(outcome.report) + repr(outcome.traces(outcome.cell))
    assert "canary" not in shown
    files = [path for path in tmp_path.rglob("*") if path.is_file() and not path.is_symlink()]
    assert not [path for path in files if key.encode() in path.read_bytes()]


def test_a_live_scenario_cannot_count_on_the_script(monkeypatch):
    monkeypatch.setenv("DEEPSEEK_API_KEY", "made-up")
    with ScriptedModel() as endpoint:
        monkeypatch.setenv("DEEPSEEK_BASE_URL", endpoint.url)
        with open_testbed(real_cell(), Settings(), "test", live=True) as bed:
            assert bed.script.prompt(Reply("text"))
            with pytest.raises(ScenarioError, match="follows no script"):
                bed.script.prompt(Reply("text", Gate()))


def test_without_live_the_users_key_and_endpoint_are_not_used(cli):
    with ScriptedModel() as endpoint:
        mine = {"DEEPSEEK_API_KEY": "mine", "DEEPSEEK_BASE_URL": endpoint.url}
        assert cli("run", *ONE_CELL, "--only", "llm.stop-ends-in-terminal-chunk", **mine).code == 0
    assert endpoint.asks == []


def test_a_new_report_replaces_only_what_the_tool_wrote(cli, gate, tmp_path):
    out = Path(shutil.copytree(gate.out, tmp_path / "out"))
    mine = [out / "notes.txt", out / "traces" / "mine.jsonl.zst"]
    for path in mine:
        path.write_text("mine")
    outcome = cli("run", *ONE_CELL, "--only", "runtime", "--out", out)
    assert set((out / "traces").iterdir()) == {mine[1], out / outcome.cell["traces"]["path"]}
    assert [path.read_text() for path in mine] == ["mine", "mine"]


def test_repeat_says_that_nothing_varied(cli):
    outcome = cli("run", *ONE_CELL, "--only", "runtime", "--repeat", "3")
    assert (outcome.code, "in 3 runs, this varied: nothing" in outcome.stdout) == (0, True)


def test_repeat_names_what_varies_and_keeps_the_worst_run(cli, host_copy, tmp_path):
    flag = json.dumps(str(tmp_path / "ran-once"))
    second = f"""const fs = process.getBuiltinModule("fs"); globalThis.again ??= fs.existsSync({flag});
        fs.writeFileSync({flag}, ""); const failure = again ? {{ code: "FLAKY" }} : normalizeLlmFailure(error);"""
    host_copy.replace("dsh-llm", "const failure = normalizeLlmFailure(error);", second)
    contract = "llm.empty-route-ends-in-terminal-chunk"
    options = ("--only", contract, "--repeat", "2", "--unconfined")  # to reach its flag
    outcome = cli("run", "--dsh", host_copy, "--node", "22.22", *options)
    assert (outcome.code, outcome.failed) == (1, {contract})
    assert outcome.cell["varies"] == [
        f"{contract} (1 pass, 1 fail)",
        "scenario llm-empty-route (2 different traces)",
    ]


@pytest.mark.steady
def test_twenty_runs_on_busy_cores_are_identical(cli, busy_cores):
    outcome = cli("run", *ONE_CELL, "--repeat", "20")
    assert (outcome.code, outcome.cell.get("varies")) == (0, None), outcome.stdout
