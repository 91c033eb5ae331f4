"""Hosts that are not known. A simulated one is the newest with changes that upstream has announced."""

import json

import pytest

from dsh_conformance.toolchain import engines, tree
from support.command import NEWEST, SEED_ERA
from support.judging import judged_cell
from support.variants import FIXTURES

GONE = "pre-step.session-start-event-fires"
samples = pytest.mark.samples


def renamed(host, version, node=None):
    wants = f', "engines": {{"node": "{node}"}}' if node else ""
    return host.replace(
        "dsh", f'"version": "{NEWEST}"', f'"version": "{version}"{wants}', "package.json"
    )


@pytest.fixture
def simulated(host_copy):
    renamed(host_copy, "0.2.3", node=">=24.9")
    root = "[Symbol.for('cordis.root')]"
    host_copy.replace_everywhere(r"\b(ctx|\w+Ctx|context)\.root\b", rf"\1{root}")
    host_copy.replace("cordis", "this.root = self;", f"this{root} = self;")
    batch = """async execute({ calls: [{ id, name, arguments: raw }], signal, agent }) {
        const call = { callId: id, name, arguments: JSON.parse(raw), signal, agent };
        const result = await this.executeOne(call);
        return { results: [{ callId: id, result }] };
    }
    async executeOne(exec) {"""
    host_copy.replace("dsh-tools", "\tasync execute(exec) {", batch)
    presets = "{ resolve: async () => { throw new Error('there is no default preset') } }"
    in_headless = f"if (process.argv.includes('headless')) ctx.provide('agentPresets', {presets});"
    apply = "function apply(ctx, config) {"
    host_copy.replace("dsh-tool-todo", apply, f"{apply} {in_headless}")
    return host_copy


@samples
def test_check_judges_plugins_on_a_simulated_host(cli, simulated):
    healthy = cli("check", FIXTURES / "plugins/healthy-text-digest", "--dsh", simulated)
    assert (healthy.code, healthy.cell["node"]) == (0, "24.16.0"), healthy.stdout
    broken = cli("check", FIXTURES / "plugins/dead-listener", "--dsh", simulated)
    assert (broken.code, broken.failed) == (1, {"api.events-exist"}), broken.stdout


@pytest.mark.sweep
def test_run_judges_everything_on_a_simulated_host(cli, simulated):
    outcome = cli("run", "--dsh", simulated)
    assert outcome.code == 0, outcome.stdout
    assert [cell["status"] for cell in outcome.report["cells"]] == [
        "unsupported",
        "unsupported",
        "pass",
    ]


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
    (package := (tmp_path / tree.MANIFEST).parent).mkdir(parents=True)
    (package / "bin.js").touch()
    manifest = {"version": "1.0.0", "bin": "bin.js", "engines": {"node": wanted}}
    (package / "package.json").write_text(json.dumps(manifest))
    assert engines.one_node_for([tree.read(tmp_path, "directory")]) == chosen


def test_a_renamed_fork_is_judged_as_the_host_that_it_resembles(cli, host_copy):
    outcome = cli(
        "run", "--dsh", renamed(host_copy, "0.2.1-acme.1"), "--node", "22.22", "--only", GONE
    )
    assert (outcome.code, outcome.cell["reference"]) == (0, NEWEST), outcome.stdout


def test_on_an_unknown_host_a_deviation_that_is_gone_fails_nothing(recorded):
    cell = judged_cell(recorded[SEED_ERA], dsh="0.4.0", only=[GONE])
    assert (cell.status, cell.reference, cell.results[0].verdict) == ("pass", NEWEST, "pass")


@pytest.mark.parametrize(
    "node", [pytest.param("24", marks=pytest.mark.sweep), pytest.param("26", marks=samples)]
)
def test_check_on_the_newer_nodes(cli, node):
    outcome = cli("check", FIXTURES / "reference-memory", "--dsh", NEWEST, "--node", node)
    assert outcome.code == 0, outcome.stdout
    assert not outcome.traces(outcome.cell)["tour"].all("watch/unattached")
