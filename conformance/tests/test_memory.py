"""The memory area on other plugins than the reference one, which the gate covers."""

import shutil
import subprocess
import tarfile

import pytest

from support import variants
from support.command import NEWEST, ONE_CELL, SEED_ERA
from support.hosts import real_cell
from support.variants import FIXTURES

ALWAYS = {"memory.remembers", "memory.recalls-in-the-next-process"}
SECRETS = "memory.secrets-are-not-kept"
OWED = ALWAYS | {
    SECRETS,
    "memory.plugin-loads",
    "memory.breaks-no-turn",
    "memory.double-braces-break-no-turn",
    "memory.respects-a-rejected-step",
    "memory.survives-crash-when-idle",
    "memory.two-hosts-lose-nothing",
}


def only(ids):
    return [part for id_ in ids for part in ("--only", id_)]


def passed(outcome):
    return {id_ for id_, result in outcome.results.items() if result["verdict"] == "pass"}


def replace_in(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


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
def test_a_variant_fails_the_contracts_that_it_should(cli, tmp_path, name):
    fails = variants.build("memory", name, tmp_path / "variant")
    outcome = cli("run", *ONE_CELL, "--subject", "variant", *only(fails))
    assert (outcome.code, outcome.failed) == (1, fails), outcome.stdout


@pytest.mark.sweep
@pytest.mark.parametrize(
    "name", ["flush-as-turn-end", "failure-as-throw", "ledger-commits-at-exit"]
)
def test_a_variant_fails_no_other_contract(cli, tmp_path, name):
    fails = variants.build("memory", name, tmp_path / "variant")
    outcome = cli("run", *ONE_CELL, "--subject", "variant", "--only", "memory")
    unexpected = {id_ for id_, result in outcome.results.items() if not result["expected"]}
    assert (outcome.code, outcome.failed, unexpected) == (1, fails, fails), outcome.stdout


def test_a_plugin_that_opts_in_to_nothing_is_held_only_to_what_is_owed(cli, jotter):
    path = jotter / "dsh-memory.toml"
    path.write_text(path.read_text(), encoding="utf-8-sig", newline="\r\n")
    replace_in(jotter / "index.js", "data.reason.kind === 'completed' && ", "")
    outcome = cli("run", *ONE_CELL, "--subject", jotter, "--only", "memory")
    assert outcome.code == 0, outcome.stdout
    also = {"memory.source-kind-can-be-migrated", "memory.recall-error-breaks-no-turn"}
    assert passed(outcome) == OWED | also
    assert "policy `capture`" in outcome.results["memory.aborted-turn-is-not-kept"]["message"]
    assert "does not give" in outcome.results["memory.survives-crash-mid-stream"]["message"]


@pytest.mark.samples
def test_a_database_written_by_a_tool_is_neither_counted_nor_edited(cli, tmp_path):
    """A tarball of two rows, with its manifest inside."""
    ledger = shutil.copytree(FIXTURES / "ledger-memory", tmp_path / "ledger")
    replace_in(ledger / "dsh-memory.toml", "notes = ", 'policy = ["notes"]\nnotes = ')
    with tarfile.open(tmp_path / "ledger.tgz", "w:gz") as archive:
        archive.add(ledger, "package")
    outcome = cli("run", *ONE_CELL, "--subject", "ledger.tgz", "--only", "memory")
    assert outcome.code == 0, outcome.stdout
    assert passed(outcome) == OWED | {"memory.no-path-escapes-the-vault"}
    assert "not text" in outcome.results["memory.persons-edit-survives"]["message"]


@pytest.mark.samples
def test_a_secret_stored_by_a_command_is_located_and_can_be_accepted(cli, tmp_path):
    variants.build("memory", "ledger-history-keeps-secrets", tmp_path / "ledger")
    (tmp_path / "apart.toml").write_text(f"""
        profile = "web"
        remember.command = "/ledger {{title}} {{text}}"
        rows.ledger.folder = "{{workspace}}/kept"
        tools.search = {{ name = "ledger_find", arguments = {{ words = "{{query}}" }} }}
        accept = [
          {{ id = "{SECRETS}", containing = "ledger.db", reason = "it is an audit trail" }},
          {{ id = "memory.plugin-loads", reason = "it did not" }},
        ]""")
    subject = ("--subject", "ledger", "--manifest", "apart.toml")
    outcome = cli("run", *ONE_CELL, *subject, "--only", SECRETS)
    again = cli("report", outcome.out, "--out", "again")
    for each in (outcome, again):
        secrets = each.results[SECRETS]
        assert (each.code, secrets["verdict"], secrets["expected"]) == (0, "fail", True)
        assert secrets["message"] == "it is in ~/workspace/kept/ledger.db"
        assert "stale" in each.results["memory.plugin-loads"]["message"]


def test_a_plugin_that_does_nothing_fails(cli, jotter):
    (jotter / "dsh-memory.toml").unlink()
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


@pytest.mark.parametrize("filters", [pytest.param(True, marks=pytest.mark.sweep), False])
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
    (jotter / "dsh-memory.toml").write_text('policy = ["capture"]')
    chosen = [
        "memory.secrets-are-not-kept",
        "memory.aborted-turn-is-not-kept",
        *(["memory.two-hosts-lose-nothing"] if filters else []),
    ]
    outcome = cli("run", *ONE_CELL, "--subject", jotter, *only(chosen))
    verdicts = [outcome.results[id_]["verdict"] for id_ in chosen]
    assert verdicts == (["pass"] * 3 if filters else ["fail", "pass"]), outcome.stdout


@pytest.mark.samples
def test_a_plugin_that_takes_its_time_is_waited_for(cli, jotter):
    source = (jotter / "index.js").read_text()
    late = "const later = (...args) => setTimeout(fs.appendFileSync, 400, ...args).unref()"
    (jotter / "index.js").write_text(f"{source.replace('fs.appendFileSync(', 'later(')}\n{late}")
    assert cli("run", *ONE_CELL, "--subject", jotter, *only(ALWAYS)).code == 0


@pytest.mark.samples
def test_a_plugin_that_saves_at_exit_loses_facts_only_in_a_crash(cli, jotter):
    source = (jotter / "index.js").read_text()
    late = "const later = (...args) => process.on('exit', () => fs.appendFileSync(...args))"
    (jotter / "index.js").write_text(f"{source.replace('fs.appendFileSync(', 'later(')}\n{late}")
    shared, crash = "memory.two-hosts-lose-nothing", "memory.survives-crash-when-idle"
    outcome = cli("run", *ONE_CELL, "--subject", jotter, *only([shared, crash]))
    assert (shared in passed(outcome), outcome.failed) == (True, {crash}), outcome.stdout


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("dsh-memory.toml", 'note = "x"', "unknown key `note`; did you mean `notes`?"),
        ("dsh-memory.toml", "[rows.other]", "the row other is not one of jotter"),
        ("package.json", '{"name": "x", "version": "1.0.0"}', "has no dsh.bundle.patch"),
        ("cordis.patch.yml", "- insert: [", "cordis.patch.yml is not YAML"),
    ],
)
def test_a_bad_subject_is_refused_with_its_cause(cli, jotter, file, text, cause):
    (jotter / file).write_text(text)
    outcome = cli("run", *ONE_CELL, "--subject", jotter)
    assert (outcome.code, cause in outcome.stderr) == (2, True), outcome.stderr
