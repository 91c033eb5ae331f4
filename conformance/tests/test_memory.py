"""The memory area on other plugins than the reference one, which the gate covers."""

import shutil
import subprocess
from collections import Counter

import pytest

from support import variants
from support.command import NEWEST, ONE_CELL, SEED_ERA
from support.hosts import real_cell
from support.variants import FIXTURES

ALWAYS = {"memory.remembers", "memory.recalls-in-the-next-process"}


def only(ids):
    return [part for id_ in ids for part in ("--only", id_)]


@pytest.fixture
def jotter(tmp_path):
    return shutil.copytree(FIXTURES / "jotter-memory", tmp_path / "my plugin 插件")


@pytest.mark.parametrize("node", ["22.13", "22.22"])
def test_the_reference_plugins_own_tests(node):
    argv = [real_cell(node=node).node.binary, "--test", "--test-reporter=tap", "test/*.test.js"]
    done = subprocess.run(argv, cwd=FIXTURES / "reference-memory", capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert "# pass 0" not in done.stdout


@pytest.mark.samples
@pytest.mark.parametrize("name", variants.names("memory"))
def test_a_variant_fails_exactly_the_contracts_that_it_should(cli, tmp_path, name):
    fails = variants.build("memory", name, tmp_path / "variant")
    outcome = cli("run", *ONE_CELL, "--subject", "variant", "--only", "memory")
    unexpected = {id_ for id_, result in outcome.results.items() if not result["expected"]}
    assert (outcome.code, outcome.failed, unexpected) == (1, fails, fails), outcome.stdout


@pytest.mark.parametrize(
    "manifest", ["saved on Windows", pytest.param("absent", marks=pytest.mark.samples)]
)
def test_a_plugin_of_another_shape(cli, jotter, manifest):
    path = jotter / "dsh-memory.toml"
    path.write_text(path.read_text(), encoding="utf-8-sig", newline="\r\n")
    if manifest == "absent":
        path.unlink()
    outcome = cli("run", *ONE_CELL, "--subject", jotter, "--only", "memory")
    assert outcome.code == 0, outcome.stdout
    assert {outcome.results[id_]["verdict"] for id_ in ALWAYS} == {"pass"}
    verdicts = Counter(result["verdict"] for result in outcome.results.values())
    assert verdicts["pass"] == (13 if manifest == "absent" else 15)
    assert "does not give" in outcome.results["memory.survives-crash-mid-stream"]["message"]


def test_a_plugin_that_does_nothing_fails(cli, jotter):
    (jotter / "index.js").write_text("export function apply() {}")
    outcome = cli(
        "run", *ONE_CELL, "--subject", jotter, *only([*ALWAYS, "memory.secrets-are-not-kept"])
    )
    assert (outcome.code, outcome.failed) == (1, ALWAYS)
    assert outcome.results["memory.secrets-are-not-kept"]["verdict"] == "inconclusive"


@pytest.mark.parametrize("dsh", [pytest.param(SEED_ERA, marks=pytest.mark.samples), NEWEST])
def test_a_plugin_that_cannot_load_passes_nothing(cli, jotter, dsh):
    (jotter / "index.js").write_text("export function apply() { throw new Error('cannot load') }")
    chosen = only(["memory.respects-a-rejected-step", "runtime.sqlite"])
    outcome = cli("run", "--dsh", dsh, "--node", "22.22", "--subject", jotter, *chosen)
    assert (outcome.code, outcome.failed) == (1, {"memory.plugin-loads"}), outcome.stdout
    assert "cannot load" in outcome.results["memory.plugin-loads"]["message"]
    assert outcome.results["memory.respects-a-rejected-step"]["verdict"] == "inconclusive"


@pytest.mark.parametrize("filters", [pytest.param(True, marks=pytest.mark.samples), False])
def test_what_is_stored_in_another_encoding_is_asked_for(cli, jotter, filters):
    source = (jotter / "index.js").read_text()
    source = source.replace("fs.appendFileSync(", "append(").replace(
        "fs.readFileSync(file, 'utf8')", "read(file)"
    )
    source += """const append = (file, text) => fs.appendFileSync(file, Buffer.from(text).toString('hex'))
        const read = (file) => Buffer.from(fs.readFileSync(file, 'utf8'), 'hex')"""
    (jotter / "index.js").write_text(
        source if filters else source.replace("!/password", "true || /password")
    )
    (jotter / "dsh-memory.toml").unlink()
    chosen = [
        "memory.secrets-are-not-kept",
        "memory.aborted-turn-is-not-kept",
        "memory.two-hosts-lose-nothing",
    ]
    outcome = cli("run", *ONE_CELL, "--subject", jotter, *only(chosen))
    verdicts = [outcome.results[id_]["verdict"] for id_ in chosen]
    assert verdicts == ["pass" if filters else "fail", "pass", "pass"], outcome.stdout


@pytest.mark.samples
def test_a_plugin_that_takes_its_time_is_waited_for(cli, jotter):
    source = (jotter / "index.js").read_text()
    late = "const later = (...args) => setTimeout(fs.appendFileSync, 400, ...args).unref()"
    (jotter / "index.js").write_text(f"{source.replace('fs.appendFileSync(', 'later(')}\n{late}")
    assert cli("run", *ONE_CELL, "--subject", jotter, *only(ALWAYS)).code == 0


@pytest.mark.samples
def test_a_plugin_that_saves_when_it_is_unloaded_loses_nothing(cli, jotter):
    source = (jotter / "index.js").read_text()
    late = "const later = (...args) => process.on('exit', () => fs.appendFileSync(...args))"
    (jotter / "index.js").write_text(f"{source.replace('fs.appendFileSync(', 'later(')}\n{late}")
    outcome = cli("run", *ONE_CELL, "--subject", jotter, "--only", "memory.two-hosts-lose-nothing")
    assert outcome.results["memory.two-hosts-lose-nothing"]["verdict"] == "pass"


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("dsh-memory.toml", 'note = "x"', "unknown key `note`; did you mean `notes`?"),
        ("dsh-memory.toml", "[distil]\natempts = 3", "in `distil`; did you mean `attempts`?"),
        ("dsh-memory.toml", "[recall]\nbrief = 'a'", "`recall.brief`"),
        ("dsh-memory.toml", "notes = ", "dsh-memory.toml: Invalid value"),
        ("dsh-memory.toml", 'jobs = "/etc/*"', "`jobs` must be a file pattern below"),
        ("dsh-memory.toml", 'jobs = "{home}/../*"', "`jobs` must be a file pattern below"),
        ("package.json", '{"name": "x", "version": "1.0.0"}', "has no dsh.bundle.patch"),
        ("cordis.patch.yml", "- insert: [", "cordis.patch.yml is not YAML"),
    ],
)
def test_a_bad_subject_is_refused_with_its_cause(cli, jotter, file, text, cause):
    (jotter / file).write_text(text)
    outcome = cli("run", *ONE_CELL, "--subject", jotter)
    assert (outcome.code, cause in outcome.stderr) == (2, True), outcome.stderr
