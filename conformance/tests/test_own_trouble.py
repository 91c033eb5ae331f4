"""The tool's own trouble is never exit 1, and what is past a limit is refused within a cap."""

import json
import os
import subprocess
import tarfile

import pytest
import zstandard

from dsh_conformance import cli as command_line
from dsh_conformance.commands import hosts
from support.command import ONE_CELL, PROGRAM, environment, wait_until
from support.plugins import applying, tool, write_plugin
from support.variants import FIXTURES

CAPPED = ["timeout", "60", "prlimit", f"--as={600 * 2**20}"]
HEADER = {"type": "session", "version": 0, "id": "a", "createdAt": 1, "delegationDepth": 0}
DEEP = "[" * 100_000 + "]" * 100_000


def write_log(path, *lines):
    frames = (zstandard.compress(f"{line}\n".encode()) for line in (json.dumps(HEADER), *lines))
    path.write_bytes(b"".join(frames))
    return path


@pytest.mark.sweep
def test_a_file_name_that_is_not_utf8(cli, tmp_path):
    name = "笔记.md".encode("gbk")
    write = f"fs.writeFileSync(Buffer.from({list(name)}), 'x')"
    plugin = write_plugin(tmp_path / "plugin", applying(write), files=["*.js", "*.yml"])
    (plugin / os.fsdecode(name)).write_text("x")
    outcome = cli("check", plugin, *ONE_CELL)
    assert outcome.code == 0, outcome.stdout + outcome.stderr


@pytest.mark.parametrize(("stored", "code"), [("run-schema-1", 0), ("check-schema-1", 1)])
def test_a_reader_that_leaves_does_not_change_the_exit_code(tmp_path, stored, code):
    argv = [PROGRAM, "report", FIXTURES / "stored-reports" / stored, "--out", tmp_path]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as report:
        report.stdout.close()
        assert (report.stderr.read(), report.wait()) == (b"", code)


def test_a_good_log_under_another_name_is_good(cli, tmp_path):
    assert cli("log", write_log(tmp_path / "session.jsonl.zstd.bak")).code == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [("[" + "{}," * 20_000_000 + "{}]", "1,000,000 values"), (DEEP, "nested too deeply")],
    ids=["wide", "deep"],
)
def test_a_small_log_cannot_take_much_memory(cli, tmp_path, line, cause):
    outcome = cli("log", write_log(tmp_path / "log.zstd", line), machine=CAPPED)
    assert (outcome.code, cause in outcome.stdout) == (3, True), outcome.stdout + outcome.stderr


def test_commas_in_a_logs_text_are_not_values(cli, tmp_path):
    event = {"type": "x", "seq": 0, "time": 1, "data": '{"a",[' * 500_000, "ignorable": True}
    assert cli("log", write_log(tmp_path / "log.zstd", json.dumps(event))).code == 0


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("package.json", f'{{"name": "a", "version": "1.0.0", "dsh": {{"a": {DEEP}}}}}'),
        ("dsh-conformance.toml", f"[config]\na = {DEEP}"),
        ("dsh-conformance.toml", f"[config{'.a' * 500}]"),
        ("cordis.patch.yml", DEEP),
    ],
    ids=["JSON", "TOML arrays", "TOML tables", "YAML"],
)
def test_a_deeply_nested_file_is_refused(cli, tmp_path, file, text):
    plugin = write_plugin(tmp_path / "plugin", "")
    (plugin / file).write_text(text)
    outcome = cli("check", plugin, *ONE_CELL)
    assert (outcome.code, file in outcome.stderr) == (2, True), outcome.stderr


def test_a_deeply_nested_report_is_refused(cli, tmp_path):
    (tmp_path / "report.json").write_text(f'{{"schema": 1, "a": {DEEP}}}')
    assert cli("report", tmp_path, "--out", "out").code == 2


@pytest.mark.samples
def test_too_many_tools_are_not_judged(cli, tmp_path):
    register = tool("t' + i + '")
    plugin = write_plugin(tmp_path / "p", applying(f"for (let i = 0; i < 2000; i++) {register}"))
    outcome = cli("check", plugin, *ONE_CELL, machine=["timeout", "60"])
    assert (outcome.code, "the limit is 500" in outcome.stdout) == (3, True), outcome.stdout


@pytest.mark.sweep
def test_too_many_files_are_refused_only_if_they_ship(cli, tmp_path):
    plugin = write_plugin(tmp_path / "plugin", "export function apply() {}")
    (plugin / "data").mkdir()
    for number in range(20_001):
        (plugin / f"data/{number}").touch()
    with tarfile.open(tmp_path / "plugin.tgz", "w:gz") as archive:
        archive.add(plugin, "package")
    for spec in (plugin, tmp_path / "plugin.tgz"):
        outcome = cli("check", spec, *ONE_CELL, machine=["timeout", "60"])
        assert (outcome.code, "limit of 20,000 files" in outcome.stderr) == (2, True)
    (plugin / ".gitignore").write_text("/data/\n")
    assert cli("check", plugin, *ONE_CELL).code == 0


@pytest.mark.sweep
def test_a_second_run_with_the_same_out_is_refused(cli, tmp_path):
    argv = [PROGRAM, "run", *ONE_CELL, "--only", "boot.hanging-disposer-is-cut-off"]
    with subprocess.Popen(argv, cwd=tmp_path, env=environment()) as first:
        wait_until((tmp_path / "reports/latest/report.json").exists)
        second = cli("run", *ONE_CELL, "--only", "runtime")
    assert (second.code, "another run is writing" in second.stderr) == (2, True)
    assert (first.returncode, list(second.results)) == (0, ["boot.hanging-disposer-is-cut-off"])


def test_an_unexpected_exception_is_exit_3(monkeypatch, capsys):
    monkeypatch.setattr(hosts, "list_hosts", lambda: {}["absent"])
    assert command_line.main(["hosts", "list"]) == 3
    assert "unexpected KeyError in cli.py" in capsys.readouterr().err
