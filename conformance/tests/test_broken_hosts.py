"""A copy of the real host, changed in one spot."""

import json
import shlex

import pytest

from support.breaks import BREAKS
from support.command import NEWEST, PROGRAM, processes_in
from support.hosts import HostCopy, real_cell


def run_on(cli, host, *arguments, **env):
    return cli("run", "--dsh", host, "--node", "22.22", *arguments, **env)


@pytest.mark.sweep
def test_a_break_in_one_form_fails_the_run_and_is_named(cli, host_copy):
    broken = BREAKS["flush/async-function-is-not-awaited"]
    outcome = run_on(cli, host_copy.replace(*broken.edit), *(f"--only={i}" for i in broken.fails))
    assert (outcome.code, outcome.failed) == (1, set(broken.fails)), outcome.stdout
    assert "hold=async" in outcome.stdout


@pytest.mark.sweep
def test_a_broken_node_fails_the_runtime_area(cli, tmp_path):
    fault = tmp_path / "fault.cjs"
    fault.write_text("const fs = require('node:fs'); fs.linkSync = fs.copyFileSync")
    node = tmp_path / "node"
    options = f'NODE_OPTIONS="--require {fault} $NODE_OPTIONS"'
    node.write_text(f'#!/bin/sh\n{options} exec {shlex.quote(real_cell().node.binary)} "$@"\n')
    node.chmod(0o755)
    outcome = cli("run", "--dsh", NEWEST, "--node", node, "--only", "runtime")
    assert (outcome.code, outcome.failed) == (1, {"runtime.exclusive-link"})


def test_a_failure_shows_the_promise_the_events_and_a_command_that_reproduces_it(cli, host_copy):
    outcome = run_on(cli, host_copy.replace(*BREAKS["llm/never-throws"].edit), "--only", "llm")
    assert "the stream never throws" in outcome.stdout
    assert "llm/threw call=subject" in outcome.stdout
    line = next(line for line in outcome.stdout.splitlines() if "Reproduce:" in line)
    program, *arguments = shlex.split(line.partition("Reproduce:")[2])
    assert PROGRAM.endswith(program)
    again = cli(*arguments)
    assert (again.code, again.failed) == (1, {"llm.never-throws"})


@pytest.mark.sweep
def test_reworded_errors_new_fields_a_refactoring_and_a_slow_boot_fail_nothing(cli, host_copy):
    host_copy.replace("dsh-llm", "yield item.value;", "yield { ...item.value, novelty: 1 };")
    for opening in ('"step/start", {', '"turn/end", {', '"tool/call", {', '"agent/pre-step", {'):
        host_copy.replace("dsh-agent-loop", opening, f"{opening} novelty: 1,")
    flush = "await ctx.sessions.flush(agent.session);"
    host_copy.replace("dsh-session-checkpoint-policy", flush, f"{flush} await 0; {flush}")
    host_copy.replace("dsh-session-format-v3-to-v4", "does not match an open", "is outside its")
    host_copy.replace("dsh-llm", "no adapter registered for provider", "nobody serves")
    host_copy.replace("dsh-llm-deepseek", "DeepSeek Messages", "The endpoint's")
    host_copy.replace("dsh-llm-deepseek-api-key", "no API key for provider route", "keyless")
    pause = "await new Promise((resolve) => setTimeout(resolve, 1500));"
    host_copy.replace("dsh", "await runCli();", f"{{ {pause} await runCli(); }}", "lib/bin.js")
    of_the_store = ("log.starts-with-a-header-frame", "tape.message-outside-its-step-is-refused")
    chosen = ("pre-step", "events", "flush", "llm", "teardown", *of_the_store)
    outcome = run_on(cli, host_copy, *(f"--only={each}" for each in chosen))
    assert outcome.code == 0, outcome.stdout
    assert outcome.results["llm.snapshot"]["verdict"] == "warn"


def test_a_slow_thread_pool_fails_nothing(cli, host_copy):
    slow = """const { pbkdf2 } = process.getBuiltinModule('crypto');
        const zstdDecompressAsync = (...args) => promisify(pbkdf2)('', '', 2e5, 8, 'sha1')
            .then(() => promisify(zstdDecompress)(...args));"""
    usual = "const zstdDecompressAsync = promisify(zstdDecompress);"
    host_copy.replace("dsh-session-persistence-jsonl", usual, slow)
    outcome = run_on(cli, host_copy, "--only", "memory.survives-crash-after-turn-flushed")
    assert outcome.code == 0, outcome.stdout


def test_silence_on_a_supported_node_is_an_error(cli, host_copy):
    host_copy.replace("dsh", "if (import.meta.main)", "if (false)", "lib/bin.js")
    outcome = run_on(cli, host_copy)
    assert (outcome.code, outcome.cell["status"]) == (3, "error")
    assert "exited with code 0 and printed no error" in outcome.cell["reason"]
    passed = {id_ for id_, result in outcome.results.items() if result["verdict"] == "pass"}
    assert all(id_.startswith("runtime.") for id_ in passed)


def test_a_host_that_hangs_at_boot_is_ended_with_its_children(cli, host_copy, tmp_path):
    hang = """{
        const { spawn } = await import('node:child_process');
        spawn('/bin/sh', ['-c', '/bin/sleep 600 &'], { detached: true, env: {}, stdio: 'ignore' });
        for (;;);
    }"""
    host_copy.replace("dsh", "await runCli();", hang, "lib/bin.js")
    (temp := tmp_path / "temp").mkdir()
    outcome = run_on(cli, host_copy, "--only", "llm", "--timeout", "2", TMPDIR=temp)
    assert outcome.code == 3
    assert "still running at the deadline" in outcome.cell["reason"]
    assert (processes_in(temp), list(temp.iterdir())) == ([], [])


def test_an_unseen_version_is_judged_against_the_host_that_it_resembles(cli, host_copy):
    host_copy.replace("dsh", f'"version": "{NEWEST}"', '"version": "0.3.0-next.1"', "package.json")
    host_copy.replace("dsh-llm-deepseek", "replayState: replayState(", "novelty: replayState(")
    outcome = run_on(cli, host_copy, "--only", "llm", "--only", "pre-step")
    assert (outcome.code, outcome.cell["reference"]) == (0, NEWEST), outcome.stdout
    assert outcome.results["llm.snapshot"]["verdict"] == "warn"
    assert "how traces differ from a known host's: llm." in outcome.stdout


def test_canaries_appear_nowhere_even_if_the_host_puts_them_in_errors(cli, tmp_path):
    (home := tmp_path / "canary-home").mkdir()
    host = HostCopy(home / "host")
    leak = """throw new Error(['LEAK', process.env.DEEPSEEK_API_KEY, process.env.HOME,
        import.meta.url, process.env.MY_SECRET, JSON.stringify(live.blocks()),
        decision.messages[0].content[0].text, '\\u001b[2J'].join(' '));"""
    host.replace("dsh-agent-loop", "const finish = live.finish;", f"const finish = 0; {leak}")
    private = {
        "HOME": home,
        "TMPDIR": home,
        "DEEPSEEK_API_KEY": "canary-key",
        "MY_SECRET": "canary",
    }
    outcome = run_on(cli, host, "--only", "events", "--out", home / "out", **private)
    assert outcome.code == 1
    saved = json.dumps(outcome.report) + repr(outcome.traces(outcome.cell))
    for output in (outcome.stdout + outcome.stderr, saved):
        assert "LEAK" in output
        for canary in ("canary", "private-prompt", "private-reply", "made-up-key", "\x1b"):
            assert canary not in output
