"""Hosts that are not known. A simulated one is the newest with changes that upstream has announced."""

import json
import subprocess
import sys
from itertools import pairwise

import pytest

from dsh_conformance.toolchain import engines, tree
from dsh_conformance.versions import order
from support.command import NEWEST, SEED_ERA, environment
from support.hosts import HostCopy
from support.judging import judged_cell
from support.plugins import applying, findings, tool, write_plugin
from support.simulated import conditional_tools, renamed, with_every_change
from support.variants import FIXTURES

GONE = "pre-step.session-start-event-fires"
samples = pytest.mark.samples


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    return with_every_change(HostCopy(tmp_path_factory.mktemp("simulated") / "host"))


def stub_host(directory, node):
    """Enough of a host to choose a Node for."""
    (package := (directory / tree.MANIFEST).parent).mkdir(parents=True)
    (package / "bin.js").touch()
    manifest = {"version": "1.0.0", "bin": "bin.js", "engines": {"node": node}}
    (package / "package.json").write_text(json.dumps(manifest))
    return directory


def patching(directory, *entries, code=""):
    plugin = write_plugin(directory / "plugin", applying(code))
    with (plugin / "cordis.patch.yml").open("a") as patch:
        patch.writelines(f"- {entry}\n" for entry in entries)
    return plugin


@pytest.mark.sweep
def test_check_judges_plugins_on_a_simulated_host(cli, simulated):
    healthy = cli("check", FIXTURES / "plugins/healthy-text-digest", "--dsh", simulated)
    assert (healthy.code, healthy.cell["node"]) == (0, "24.16.0"), healthy.stdout
    assert not findings(healthy.cell)
    broken = cli("check", FIXTURES / "plugins/dead-listener", "--dsh", simulated)
    assert (broken.code, broken.failed) == (1, {"api.events-exist"}), broken.stdout


@pytest.mark.sweep
def test_run_judges_everything_on_a_simulated_host(cli, simulated):
    outcome = cli("run", "--dsh", simulated)
    assert outcome.code == 0, outcome.stdout
    *excluded, judged = outcome.report["cells"]
    assert [cell["status"] for cell in excluded] == ["unsupported"] * 2
    assert not [result for result in judged["results"] if result["verdict"] == "inconclusive"]
    assert outcome.traces(judged)["logged-turns"].first("stored:team/mode")


@pytest.mark.sweep
def test_a_tool_that_only_run_code_binds_is_tried_on_a_simulated_host(cli, simulated, tmp_path):
    code_mode, gone = "{id: tools, config: {mode: ptc}}", "{id: tool-working-directory, config: {}}"
    plugin = patching(tmp_path, code_mode, gone, code=tool(body="return gone()"))
    outcome = cli("check", plugin, "--dsh", simulated)
    assert outcome.failed == {"tools.work"}, outcome.stdout
    # On a host that is not known, `tools` might be the row that took the other's place.
    patched = outcome.results["load.patched-rows-exist"]
    assert (patched["verdict"], patched["since"]) == ("warn", "0.2.3")
    beside_an_older = cli("check", plugin, "--dsh", NEWEST, "--dsh", simulated).report["cells"]
    verdicts = [findings(c).get(patched["id"], {}).get("verdict") for c in beside_an_older]
    assert verdicts == [None, "fail"]


@pytest.mark.sweep
def test_the_condition_of_a_tool_reaches_a_simulated_host(cli, host_copy, tmp_path):
    conditional_tools(host_copy)
    never = tool(body="return gone()").removesuffix(")") + ", { when: () => false })"
    outcome = cli("check", patching(tmp_path, code=never), "--dsh", host_copy)
    assert outcome.code == 0, outcome.stdout
    assert "tool mine" in outcome.cell["reach"]["never_ran"]


@pytest.mark.sweep
def test_what_the_probe_lacks_is_named_once_and_the_rest_is_judged(cli, host_copy):
    host_copy.replace("dsh-session-query", "async readSession(", "async loadSession(")
    host_copy.replace("dsh-commands", "async execute(", "async run(")
    # The web profile of such a host cannot open a session at all.
    outcome = cli(
        "check", FIXTURES / "plugins/dead-listener", "--dsh", host_copy, "--profile", "headless"
    )
    doubts = {i: r["message"] for i, r in outcome.results.items() if r["verdict"] == "inconclusive"}
    assert outcome.failed == {"api.events-exist"}, outcome.stdout
    assert set(doubts) == {"commands.run", "session.reopens", "session.reopens-without-the-plugin"}
    assert doubts["commands.run"].endswith("its test; it has no commands.execute()")
    assert doubts["session.reopens"].endswith("its test; it has no sessionQuery.readSession()")


@samples
def test_the_fixture_takes_a_node_that_the_host_accepts(tmp_path):
    host = stub_host(tmp_path / "host", ">=24.9")
    (tmp_path / "test_it.py").write_text("def test_it(dsh): assert False")

    def run_pytest(*options):
        argv = [sys.executable, "-m", "pytest", "-rs", "--dsh", host, *options]
        done = subprocess.run(argv, cwd=tmp_path, env=environment(), capture_output=True, text=True)
        return done.returncode, done.stdout

    assert "test_it[dsh1.0.0-node24]" in run_pytest("--collect-only")[1]
    _, said = run_pytest("--dsh-node", "22.22", "--dsh-node", "24", "-k", "node22")
    assert "1 skipped" in said
    code, said = run_pytest("--dsh-node", "22.22")
    assert (code, "asks for Node >=24.9" in said) == (2, True), said


def test_tags_that_python_does_not_know_are_in_order():
    versions = ["0.2.1", "0.3.0-next.1", "0.3.0-next.2", "0.3.0-next.10", "0.3.0-rc.1", "0.3.0"]
    assert all(order(older) < order(newer) for older, newer in pairwise(versions))


def test_a_node_that_the_host_excludes_is_unsupported_and_another_is_added(cli, host_copy):
    outcome = cli("run", "--dsh", renamed(host_copy, "0.3.0", node=">= 26"), "--only", "runtime")
    *excluded, added = outcome.report["cells"]
    assert (outcome.code, added["node"], added["status"]) == (0, "26.10.0", "pass"), outcome.stdout
    assert {(cell["status"], cell["reason"]) for cell in excluded} == {
        ("unsupported", "DSH 0.3.0 asks for Node >=26 in its engines.node")
    }
    assert cli("run", "--dsh", host_copy, "--node", "22.22").code == 3


@pytest.mark.parametrize(
    ("wanted", "chosen"),
    [
        ("^22.19 || >=24", "22.22"),
        (">=24.9", "24"),
        ("^24.22.3 || >=26", "26"),
        ("nonsense", "22.22"),
    ],
)
def test_the_node_that_check_chooses(tmp_path, wanted, chosen):
    stub_host(tmp_path, wanted)
    assert engines.one_node_for([tree.read(tmp_path, "directory")]) == chosen


def test_a_renamed_fork_is_judged_as_the_host_that_it_resembles(cli, host_copy):
    outcome = cli(
        "run", "--dsh", renamed(host_copy, "0.2.1-acme.1"), "--node", "22.22", "--only", GONE
    )
    assert (outcome.code, outcome.cell["reference"]) == (0, NEWEST), outcome.stdout


def test_on_an_unknown_host_a_deviation_that_is_gone_fails_nothing(recorded):
    cell = judged_cell(recorded[SEED_ERA], dsh="0.4.0", only=[GONE])
    assert (cell.status, cell.reference, cell.results[0].verdict) == ("pass", NEWEST, "pass")


@pytest.mark.sweep
@pytest.mark.parametrize("node", ["24", "26"])
def test_check_on_the_newer_nodes(cli, node):
    outcome = cli("check", FIXTURES / "reference-memory", "--dsh", NEWEST, "--node", node)
    assert outcome.code == 0, outcome.stdout
    assert not outcome.traces(outcome.cell)["tour"].all("watch/unattached")
