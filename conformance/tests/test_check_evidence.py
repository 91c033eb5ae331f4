"""`check` gives no verdict without evidence, and blames the plugin only for what it did."""

import json
import shutil
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from dsh_conformance.engine import runner
from dsh_conformance.protocol import trace
from dsh_conformance.protocol.records import require_declared
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.report import store
from dsh_conformance.suites.plugin import control, suite, tour
from dsh_conformance.suites.plugin.suite import RULES, PluginSuite
from dsh_conformance.toolchain import cache
from support.command import (
    NEWEST,
    ONE_CELL,
    PROGRAM,
    SEED_ERA,
    environment,
    invoke,
    processes_in,
    wait_until,
)
from support.edits import at, change, drop, drop_all, edited
from support.hosts import real_cell
from support.judging import judged_cell
from support.plugins import after_next, applying, findings, on_event, tool, write_plugin
from support.variants import FIXTURES

DIGEST = FIXTURES / "plugins/healthy-text-digest"
samples = pytest.mark.samples


@pytest.fixture(scope="module")
def healthy(tmp_path_factory):
    """The real traces of a check that passes."""
    outcome = invoke(tmp_path_factory.mktemp("healthy"), "check", DIGEST, *ONE_CELL)
    assert outcome.code == 0, outcome.stdout
    return outcome.traces(outcome.cell)


def verdicts(traces):
    return {result.id: result.verdict for result in judged_cell(traces, suite=PluginSuite).results}


def test_no_rule_passes_on_a_missing_or_cut_trace(healthy):
    for record in (record for each in healthy.values() for record in each.records):
        require_declared(record.kind, *record.fields)
    records = healthy["tour"].records
    for tour_left in ((), records[:3], (*records[:3], records[-1])):
        assert set(verdicts(healthy | {"tour": Trace("tour", tour_left)}).values()) == {
            "inconclusive"
        }
    for name in ("control", "install"):
        assert set(verdicts(healthy | {name: Trace(name)}).values()) == {"inconclusive"}
    unopened = verdicts({name: each for name, each in healthy.items() if "reopen" not in name})
    assert [v for id_, v in unopened.items() if id_.startswith("session.")] == ["inconclusive"] * 2


@pytest.mark.parametrize(
    ("kind", "rule"),
    [
        ("watch/listener-threw", "listeners.do-not-throw"),
        ("watch/waterfall", "listeners.call-next"),
        ("watch/missing", "api.members-exist"),
        ("watch/host-threw", "errors.none-is-swallowed"),
        ("watch/logged", "errors.none-is-swallowed"),
        ("watch/fiber", "load.children-do-not-fail"),
        ("watch/tool-threw", "tools.work"),
        ("command/result", "commands.run"),
        ("watch/absent", "package.holds-what-it-reads"),
        ("subject/llm-end", "errors.model-calls-succeed"),
        ("watch/unhandled", "process.no-unhandled-error"),
    ],
)
def test_a_rule_needs_its_sensor_to_have_seen_the_canary(healthy, kind, rule):
    blinded = verdicts(healthy | {"sensor-test": edited(healthy["sensor-test"], drop_all(kind))})
    assert (verdicts(healthy)[rule], blinded[rule]) == ("pass", "inconclusive")
    assert blinded["turns.complete"] == "pass"


@pytest.mark.parametrize(
    ("changes", "disables", "verdict"),
    [
        (["tools"], ["tool-todo"], "pass"),
        (["code-runtime", "tools"], [], "fail"),
        (["code-runtime", "ptc-runtime"], [], "pass"),  # one for each host
        ([], ["code-runtime"], "warn"),
        (["client-hmr"], [], "warn"),  # of the other profile
    ],
)
def test_a_patch_of_rows_that_the_host_may_lack(healthy, changes, disables, verdict):
    patched = change(at("install/packed"), changes=changes, disables=disables)
    install = edited(healthy["install"], patched)
    assert verdicts(healthy | {"install": install})["load.patched-rows-exist"] == verdict


@pytest.mark.sweep
def test_private_names_in_cordis_blind_nothing(cli, host_copy):
    host_copy.replace("cordis", "_getImpl", "_implementationOf")
    host_copy.replace("cordis", "const label = `ctx.on(", "const label = `on(")
    outcome = cli("check", FIXTURES / "plugins/dead-listener", "--dsh", host_copy)
    assert (outcome.code, outcome.failed) == (1, {"api.events-exist"}), outcome.stdout


@pytest.mark.sweep
def test_a_host_that_blinds_a_sensor_passes_nothing_that_rests_on_it(cli, host_copy):
    host_copy.replace("cordis", '"internal/service"', '"internal/provided"')
    outcome = cli("check", FIXTURES / "plugins/healthy-event-tally", "--dsh", host_copy)
    assert (outcome.code, outcome.failed) == (3, set()), outcome.stdout
    assert "the sensor for missing members" in outcome.results["api.members-exist"]["message"]
    assert outcome.results["listeners.call-next"]["verdict"] == "pass"


def test_a_stored_pass_without_its_trace_does_not_stand(cli, tmp_path):
    stored = store.load(FIXTURES / "stored-reports/check-schema-1")
    older = stored.report.cells[0]
    kept = [each for name, each in stored.traces_of(older).items() if "reopen" not in name]
    stored.attach(older, trace.encode(kept))
    stored.report.cells = [older]
    store.ReportFolder(tmp_path / "in").write(stored)
    outcome = cli("report", "in", "--out", "out")
    assert (outcome.code, outcome.results["session.reopens"]["verdict"]) == (3, "inconclusive")


def test_a_stored_failure_stands_where_another_rule_would_name_it_today(cli, tmp_path):
    stored = store.load(FIXTURES / "stored-reports/check-schema-1")
    older = stored.report.cells[0]
    never_booted = trace.Trace("reopen").with_record("scenario/failed", error="no boot")
    stored.attach(
        older, trace.encode((stored.traces_of(older) | {"reopen": never_booted}).values())
    )
    next(result for result in older.results if result.id == "session.reopens").verdict = "fail"
    stored.report.cells = [older]
    store.ReportFolder(tmp_path / "in").write(stored)
    assert cli("report", "in", "--out", "out").results["session.reopens"]["verdict"] == "fail"


def test_a_rule_that_raises_costs_only_its_own_verdict(healthy, monkeypatch):
    monkeypatch.setattr(suite, "RULES", [replace(RULES[0], find=lambda _: [][0]), *RULES[1:]])
    first, *others = judged_cell(healthy, suite=PluginSuite).results
    assert (first.verdict, "IndexError" in first.message) == ("inconclusive", True)
    assert all(result.expected for result in others)


@pytest.mark.parametrize(("module", "function"), [(runner, "judge"), (tour, "_work_on_files")])
@pytest.mark.sweep
def test_traces_survive_a_fault_of_the_tools(tmp_path, module, function):
    script = f"""from dsh_conformance import cli; import {module.__name__} as module
module.{function} = lambda *_: [][0]
raise SystemExit(cli.main(['check', {str(DIGEST)!r}, *{ONE_CELL!r}]))"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment())
    (saved,) = (tmp_path / "reports/latest/traces").iterdir()
    assert done.returncode == 3
    assert trace.decode(saved.read_bytes())["tour"].first("tour/turn")


def test_a_control_that_stalled_is_not_kept(healthy, tmp_path, monkeypatch):
    cell = real_cell()
    monkeypatch.setattr(cache, "scratch", lambda name: tmp_path / name)
    stored = control.StoredControl(cell, [])
    sound = {name: healthy[name] for name in ("control", "sensor-test")}
    stored.offer(sound | {"control": edited(sound["control"], drop(at("process/drained")))})
    assert stored.load() is None
    stored.offer(sound)
    assert stored.load() == sound


WAITS = "fs.writeFileSync('waiting', String(process.pid)); await new Promise((done) => setTimeout(done, 700))"


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("code", "interference"),
    [
        (f"ctx.effect(() => async () => {{ {WAITS} }})", signal.SIGSTOP),
        (after_next(f"if (_.turn === 2) {{ {WAITS} }} return step"), signal.SIGSTOP),
        (after_next(f"if (_.turn === 2) {{ {WAITS} }} return step"), signal.SIGKILL),
        (after_next(f"if (_.turn === 2) {{ {WAITS} }} return step"), signal.SIGTERM),
        (WAITS, signal.SIGKILL),
    ],
    ids=[
        "a pause at exit",
        "a pause in a turn",
        "SIGKILL in a turn",
        "SIGTERM in a turn",
        "SIGKILL at boot",
    ],
)
def test_the_machine_is_not_blamed_on_a_healthy_plugin(tmp_path, code, interference):
    plugin = write_plugin(tmp_path / "plugin", applying(code))
    (temp := tmp_path / "temp").mkdir()
    argv = [PROGRAM, "check", plugin, *ONE_CELL, "--timeout", "10"]
    with subprocess.Popen(argv, cwd=tmp_path, env=environment(TMPDIR=temp)) as check:
        wait_until(lambda: list(temp.glob("*/home/workspace/waiting")))
        (host,) = processes_in(next(temp.glob("*/home/workspace/waiting")).parent)
        host.send_signal(interference)
    (cell,) = json.loads((tmp_path / "reports/latest/report.json").read_text())["cells"]
    assert (check.returncode, findings(cell)) == (0, {})


def with_companion(tmp_path, code, companion_code="", **manifest):
    write_plugin(
        tmp_path / "other", applying(companion_code), row="other", name="dsh-other", **manifest
    )
    plugin = write_plugin(tmp_path / "plugin", applying(code))
    (plugin / "dsh-conformance.toml").write_text('companions = ["../other"]')
    return plugin


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("code", "companion_code"),
    [
        ("}\ninject.push('shared'); {", "gone(); ctx.provide('shared', {})"),
        (
            tool(),
            "ctx.on('tools/result', ({ name }) => { if (name === 'mine') Promise.reject(new Error('no')) })",
        ),
        (on_event("ctx.get('shared').use()"), "ctx.provide('shared', { use: () => gone() })"),
        ("", on_event("console.log('x'.repeat(2 ** 21))")),
    ],
    ids=["does not load", "trips over a tool", "has a broken service", "floods"],
)
def test_a_companions_fault_is_not_the_plugins(cli, tmp_path, code, companion_code):
    outcome = cli("check", with_companion(tmp_path, code, companion_code), *ONE_CELL)
    assert (outcome.code, outcome.failed) == (3, set()), outcome.stdout
    assert "dsh-other" in outcome.stdout or "even without the plugin" in outcome.stdout


@pytest.mark.sweep
def test_a_companion_that_spoils_an_upgrade_is_not_blamed_on_the_plugin(cli, tmp_path):
    plugin = shutil.copytree(DIGEST, tmp_path / "plugin")
    companion = json.dumps(str(FIXTURES / "plugins/custom-source-kind"))
    (plugin / "dsh-conformance.toml").write_text(f"companions = [{companion}]")
    outcome = cli("check", plugin, "--dsh", "0.1.2-rc.1", "--dsh", SEED_ERA)
    assert outcome.code == 0, outcome.stdout


@pytest.mark.sweep
def test_a_companion_that_the_gate_refused_is_named(cli, tmp_path):
    plugin = with_companion(tmp_path, "", peerDependencies={"@deepseek-ai/dsh-tools": "0.1.0-rc.8"})
    outcome = cli("check", plugin, "--dsh", NEWEST)
    (warning,) = findings(outcome.cell).values()
    assert (outcome.code, warning["verdict"], "companion dsh-other" in warning["message"]) == (
        0,
        "warn",
        True,
    )


@pytest.mark.sweep
def test_an_accept_is_stale_only_if_no_selected_host_needs_it(cli, tmp_path):
    needed = ["load.rows-activate"]
    entries = (f'[[accept]]\nid = "{id_}"\nreason = "r"\n' for id_ in (*needed, "tools.work"))
    (tmp_path / "config.toml").write_text("".join(entries))
    outcome = cli("check", FIXTURES / "plugins/settings-register", "--config", "config.toml")
    older, newer = map(findings, outcome.report["cells"])
    assert (outcome.code, list(older), list(newer)) == (0, ["tools.work"], needed)
    assert "stale" in older["tools.work"]["message"]
