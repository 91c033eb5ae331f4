"""``diff`` and ``--baseline``. The stored evidence stands in for runs where no host is needed."""

import json
import shutil
import subprocess
import sys

import pytest

import dsh_conformance
from dsh_conformance.toolchain import sources, syntax
from dsh_conformance.versions import known
from support.command import NEWEST, ONE_CELL, REPOSITORY, SEED_ERA, environment
from support.hosts import real_cell
from support.reports import edit_report, stored_cells


def diff_json(cli, *arguments):
    outcome = cli("diff", *arguments, "--json")
    (comparison,) = json.loads(outcome.stdout)["comparisons"]
    return outcome.code, comparison


def names(comparison, change):
    return {
        f"{entry['owner']}.{name}".lstrip(".")
        for entry in comparison["surface"]
        for name in entry[change]
    }


def contracts(comparison, change):
    return {entry["id"] for entry in comparison["contracts"] if entry["change"] == change}


def test_what_broke_in_0_2_1(cli, tmp_path):
    old, new = stored_cells(tmp_path, SEED_ERA), stored_cells(tmp_path, NEWEST)
    code, found = diff_json(cli, old, new)
    assert code == 1
    assert {"agent/session-start", "settings.register", "ralph"} <= names(found, "removed")
    assert {"finish.replayState", "working_directory", "messages", "4"} <= names(found, "added")
    assert contracts(found, "newly-fails") >= {
        "boot.load-failure-fails-the-boot",
        "pre-step.source-kind-plugin-is-accepted",
    }
    assert contracts(found, "newly-passes") >= {"events.early-cancel-closes-the-turn"}
    assert "- agent/session-start llm=true source=startup" in found["sequences"]

    screen = cli("diff", old, new).stdout.splitlines()
    assert len(screen) < 70
    for essential in (
        "agent/session-start",
        "settings.register",
        "source kind `plugin`",
        "exits 0",
    ):
        assert essential in "\n".join(screen[:24])
    assert "finish.replayState" in "\n".join(screen)


def test_what_broke_in_0_1_2(cli, tmp_path):
    code, found = diff_json(cli, *(stored_cells(tmp_path, v) for v in ("0.1.0-rc.8", "0.1.2-rc.1")))
    assert (code, "Session.events" in names(found, "removed")) == (1, True)
    assert "Session.snapshotEvents" in names(found, "added")


def test_a_host_against_an_earlier_run_of_itself_shows_nothing(cli, gate):
    outcome = cli("diff", REPOSITORY / "reports/matrix", gate.out)
    assert (outcome.code, len(outcome.stdout.splitlines())) == (0, 1), outcome.stdout
    assert outcome.stdout.endswith(": no change\n")


@pytest.mark.samples
def test_a_host_that_is_changed_in_one_spot_each(cli, host_copy, tmp_path):
    host_copy.replace("dsh-llm", " textOnlyImageText, userAgent }", " novelty as userAgent }")
    host_copy.replace(
        "dsh-llm",
        "\nexport {",
        "\nconst novelty = userAgent;\nexport {textOnlyImageText, novelty};\nexport {",
    )
    host_copy.replace("dsh-llm", " runFirstVisibleTime,", "")
    host_copy.replace("dsh-agent-loop", "\tsteer(input)", "\tguide(input)")
    host_copy.replace("dsh-goal", 'emit("goal/changed"', 'emit("goal/moved"')
    code, found = diff_json(cli, stored_cells(tmp_path, NEWEST), host_copy, "--only", "boot")
    assert code == 1
    assert names(found, "removed") == {
        "@deepseek-ai/dsh-llm.runFirstVisibleTime",
        "Agent.steer",
        "goal/changed",
    }
    assert names(found, "added") == {"@deepseek-ai/dsh-llm.novelty", "Agent.guide", "goal/moved"}


def test_two_specs_are_run(cli):
    code, found = diff_json(cli, SEED_ERA, NEWEST, "--only", "pre-step.session-start-event-fires")
    assert (code, contracts(found, "newly-fails")) == (1, {"pre-step.session-start-event-fires"})


def test_a_host_that_never_runs_is_not_a_clean_diff(cli, host_copy, tmp_path):
    host_copy.replace("dsh", "if (import.meta.main)", "if (false)", "lib/bin.js")
    assert cli("diff", stored_cells(tmp_path, NEWEST), host_copy, "--only", "llm").code == 3


def test_a_changed_api_makes_only_the_contracts_that_need_it_inconclusive(cli, host_copy):
    host_copy.replace(
        "dsh-agent-loop", "\tcancel(cause, options = {})", "\tstop(cause, options = {})"
    )
    host_copy.replace("dsh-agent-loop", "machine.cancel(", "machine.stop(")
    outcome = cli("run", "--dsh", host_copy, "--node", "22.22", "--only", "pre-step")
    doubted = {
        i: r["message"] for i, r in outcome.results.items() if r["verdict"] == "inconclusive"
    }
    assert (outcome.code, outcome.failed) == (3, set())
    assert set(doubted) == {"pre-step.cancel-aborts-the-turn", "pre-step.snapshot"}
    assert all("Agent.cancel()" in message for message in doubted.values())


@pytest.mark.parametrize(
    "arguments",
    [
        ["--dsh", NEWEST, "--only", "pre-step", "--only", "llm"],
        pytest.param(["--dsh", "latest"], marks=pytest.mark.sweep),
    ],
)
def test_a_version_that_the_tool_has_never_seen(tmp_path, arguments):
    package = tmp_path / "conformance/dsh_conformance"
    shutil.copytree(dsh_conformance.__path__[0], package, ignore=shutil.ignore_patterns(NEWEST))
    for data in ("probes", "fixtures"):
        (tmp_path / data).symlink_to(REPOSITORY / data)
    pins = package / "known.toml"
    pins.write_text(pins.read_text().replace(f'"{NEWEST}" = "pypi"', ""))
    real_cell()
    argv = [sys.executable, "-m", "dsh_conformance", "run", "--node", "22.22", *arguments]
    done = subprocess.run(argv, cwd=tmp_path, env=environment(PYTHONPATH=package.parent))
    (cell,) = json.loads((tmp_path / "reports/latest/report.json").read_text())["cells"]
    verdicts = {result["id"]: result["verdict"] for result in cell["results"]}
    assert (done.returncode, cell["reference"]) == (1, SEED_ERA)
    assert verdicts["pre-step.session-start-event-fires"] == "fail"
    assert verdicts["llm.snapshot"] == "warn"
    assert "inconclusive" not in verdicts.values()


def test_a_baseline_that_still_holds(cli):
    outcome = cli(
        "run", *ONE_CELL, "--only", "runtime", "--baseline", REPOSITORY / "reports/matrix"
    )
    assert (outcome.code, outcome.report["baseline"][0]["contracts"]) == (0, [])


def test_a_known_deviation_is_still_a_regression_from_a_baseline(cli, tmp_path):
    only = ("--only", "pre-step.session-start-event-fires")
    outcome = cli("run", *ONE_CELL, *only, "--baseline", stored_cells(tmp_path, SEED_ERA))
    assert (outcome.code, outcome.cell["status"]) == (1, "pass")
    for page in ("report.md", "report.html", "junit.xml"):
        assert "Contracts that newly fail" in (outcome.out / page).read_text()
    assert outcome.stdout.startswith("Against the baseline")
    headline, cause = (outcome.out / "report.md").read_text().split("\n\n")[1:3]
    assert ("regressed" in headline, cause.startswith("### Against the baseline")) == (True, True)


def test_a_contract_that_vanished_is_a_regression(cli, tmp_path):
    baseline = stored_cells(tmp_path, NEWEST)
    with edit_report(baseline) as report:
        results = report["cells"][0]["results"]
        results.append(results[0] | {"id": "runtime.once-judged"})
    outcome = cli("run", *ONE_CELL, "--only", "runtime", "--baseline", baseline, "--out", baseline)
    assert outcome.code == 1
    assert contracts(outcome.report["baseline"][0], "vanished") == {"runtime.once-judged"}


@pytest.mark.sweep
@pytest.mark.parametrize("version", known().dsh)
def test_the_exports_read_from_files_are_those_that_node_imports(bed, version):
    modules = sources.modules(real_cell(version).dsh)
    libraries = {name: path for name, path in modules.items() if path.name == "index.js"}
    (bed.home.workspace / "urls.json").write_text(
        json.dumps({n: p.as_uri() for n, p in libraries.items()})
    )
    program = """const found = {}
        for (const [name, url] of Object.entries(require('./urls.json')))
            found[name] = import(url).then(Object.keys, () => null)
        Promise.all(Object.entries(found).map(async ([name, keys]) => [name, await keys]))
            .then((all) => process.stdout.write(JSON.stringify(all), () => process.exit()))"""
    process = bed.launcher.spawn([bed.cell.node.binary, "--eval", program])
    assert process.wait(120)
    imported = {name: set(keys) for name, keys in json.loads(process.stdout) if keys is not None}
    assert len(imported) > 100
    assert {name: syntax.exports_of(libraries[name], modules) for name in imported} == imported
