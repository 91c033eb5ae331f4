"""Bad input: exit 2, one message that names the cause, and nothing written."""

import pytest

from support.command import ONE_CELL


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "required"),
        (["run", "--dsh", "banana"], "'banana' is not a version"),
        (["run", "--dsh", ""], "is not a version"),
        (["run", "--dsh", "npm:../x"], "is not a version"),
        (["run", "--dsh", "./missing"], "no such directory"),
        (["run", "--dsh", "."], "does not hold node_modules/@deepseek-ai/dsh"),
        (["run", "--dsh", "pypi:0.1.0-rc.8"], "use npm:0.1.0-rc.8"),
        (["run", "--dsh", "pypi:next"], "is not a version"),
        (["run", "--dsh", "npm:0.2"], "is not a version"),
        (["run", "--node", "twenty"], "'twenty' is not a version"),
        (["run", "--node", "/bin/sh"], "is not a working Node"),
        (["run", "--dsh", "0.1.0-rc.8", "--node", "bundled"], "comes from a wheel"),
        (["run", "--only", "prestep"], "did you mean pre-step?"),
        (["run", "--only", "\x1b[2J"], "areas: runtime"),
        (["run", "-n", "many"], "not a whole number"),
        (["run", "--timeout", "nan"], "is not above 0"),
        (["run", "--allow-host", "localhost:port"], "not HOST or HOST:PORT"),
        (["run", "--live"], "needs DEEPSEEK_API_KEY"),
        (["hosts", "path"], "takes one --dsh"),
        (["hosts", "path", "--dsh", "all"], "takes one --dsh"),
    ],
)
def test_bad_usage(cli, tmp_path, arguments, cause):
    outcome = cli(*arguments)
    message = outcome.stderr.splitlines()[-1]
    assert (outcome.code, outcome.stdout) == (2, "")
    assert cause in message
    assert "\x1b" not in message
    assert not list(tmp_path.iterdir())


def test_someone_elses_report_is_not_overwritten(cli, tmp_path):
    (tmp_path / "report.json").write_text('{"mine": true}')
    outcome = cli("run", *ONE_CELL, "--out", ".")
    assert (outcome.code, "choose another --out" in outcome.stderr) == (2, True)
    assert (tmp_path / "report.json").read_text() == '{"mine": true}'


def test_out_is_a_file(cli, tmp_path):
    (tmp_path / "file").touch()
    outcome = cli("run", *ONE_CELL, "--out", "file")
    assert (outcome.code, "cannot write to --out" in outcome.stderr) == (2, True)
