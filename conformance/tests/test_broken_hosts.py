"""A copy of the real host, changed in one spot."""

import json
import shlex

import pytest

from support.command import NEWEST, PROGRAM, processes_in
from support.hosts import HostCopy, real_cell

BOOT_FILE = "lib/profile-boot-*.js"

BREAKS = {
    "boot.failed-turn-exits-1": (
        "dsh-headless",
        'io.exit(outcome.reason?.kind === "completed" ? 0 : 1)',
        "io.exit(0)",
    ),
    "pre-step.appended-message-reaches-the-model": (
        "dsh-agent-loop",
        "for (const message of decision.messages)",
        "for (const message of decision.messages.slice(0, 2))",
    ),
    "events.aborted-turn-is-marked": (
        "dsh-agent-loop",
        "reason: cause",
        'reason: { kind: "hook" }',
    ),
    "flush.explicit-flush-is-durable": ("dsh-session-persistence-jsonl", '"session/flush"', '"x"'),
    "llm.never-throws": (
        "dsh-llm",
        "const failure = normalizeLlmFailure(error);",
        "const failure = normalizeLlmFailure(error); throw error;",
    ),
    "teardown.disposers-are-awaited-on-signals": (
        "dsh",
        "start(code, true);",
        "start(code, true); setImmediate(() => forceExitOnce(code));",
        BOOT_FILE,
    ),
}

MORE_BREAKS = {
    "log.resume-continues-the-seqs": (
        "dsh-session-persistence-jsonl",
        "await truncate(path, offset);",
        "",
    ),
    "steer.steer-enters-the-running-turn": (
        "dsh-api-session-controller",
        'if (request.mode === "steer")',
        "if (false)",
    ),
    "pre-step.reject-stops-the-model-call": (
        "dsh-agent-loop",
        'if (decision.kind === "reject") return decision;',
        'if (decision.kind === "reject") return { kind: "enter", messages: claimed, assembly };',
    ),
    "flush.checkpoint-awaits-listeners": (
        "dsh-session-checkpoint-policy",
        "await ctx.sessions.flush(session);",
        "ctx.sessions.flush(session);",
    ),
    "flush.explicit-flush-awaits-listeners": (
        "dsh-session",
        "return callback(...callbackArgs);",
        "Promise.resolve(callback(...callbackArgs)).catch(() => {});",
    ),
    "events.throwing-listener-is-contained": (
        "dsh-session",
        'ctx.logger.warn(`session "${id}": ${name} listener threw: ${String(error)}`);',
        "throw error;",
    ),
    "llm.abort-does-not-wait-for-the-server": (
        "dsh-llm-deepseek",
        "this.request(options, connection, watchdog.signal,",
        "this.request(options, connection, consumer.signal,",
    ),
    "boot.hanging-disposer-is-cut-off": ("dsh", "= 5e3;", "= 5e6;", BOOT_FILE),
    "teardown.stream-survives-disposal": (
        "dsh",
        "if (forceAfterDispose) forceExitOnce(code);",
        "if (true) forceExitOnce(code);",
        BOOT_FILE,
    ),
}


def run_on(cli, host, *arguments, **env):
    return cli("run", "--dsh", host, "--node", "22.22", *arguments, **env)


@pytest.mark.parametrize("contract", BREAKS)
def test_a_break_fails_its_contract(cli, host_copy, contract):
    outcome = run_on(cli, host_copy.replace(*BREAKS[contract]), "--only", contract)
    assert (outcome.code, outcome.failed) == (1, {contract}), outcome.stdout


@pytest.mark.samples
@pytest.mark.parametrize("contract", BREAKS | MORE_BREAKS)
def test_a_break_fails_its_area(cli, host_copy, contract):
    host_copy.replace(*(BREAKS | MORE_BREAKS)[contract])
    outcome = run_on(cli, host_copy, "--only", contract.partition(".")[0], "--timeout", "10")
    assert outcome.code == 1, outcome.stdout
    assert contract in outcome.failed, outcome.stdout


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
    outcome = run_on(cli, host_copy.replace(*BREAKS["llm.never-throws"]), "--only", "llm")
    assert "the stream never throws" in outcome.stdout
    assert "llm/threw call=subject" in outcome.stdout
    line = next(line for line in outcome.stdout.splitlines() if "Reproduce:" in line)
    program, *arguments = shlex.split(line.partition("Reproduce:")[2])
    assert PROGRAM.endswith(program)
    again = cli(*arguments)
    assert (again.code, again.failed) == (1, {"llm.never-throws"})


@pytest.mark.samples
def test_reworded_errors_and_a_slow_boot_fail_nothing(cli, host_copy):
    host_copy.replace("dsh-llm", "no adapter registered for provider", "nobody serves")
    host_copy.replace("dsh-llm-deepseek", "DeepSeek Messages", "The endpoint's")
    host_copy.replace("dsh-llm-deepseek-api-key", "no API key for provider route", "keyless")
    pause = "await new Promise((resolve) => setTimeout(resolve, 1500));"
    host_copy.replace("dsh", "await runCli();", f"{{ {pause} await runCli(); }}", "lib/bin.js")
    outcome = run_on(cli, host_copy, "--only", "events", "--only", "llm", "--only", "teardown")
    assert outcome.code == 0, outcome.stdout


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
