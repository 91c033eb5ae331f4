"""``diff`` and ``--baseline``. The stored evidence stands in for runs where no host is needed."""

import io
import json
import re
import shutil
import subprocess
import sys
import tarfile

import pytest

import dsh_conformance
from dsh_conformance.plugins.uses import uses_of
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.report import store, terminal
from dsh_conformance.suites import history
from dsh_conformance.suites.host import surface
from dsh_conformance.suites.run.compare import compare
from dsh_conformance.suites.run.narrowing import narrowed
from dsh_conformance.suites.run.pairing import compare_with_references
from dsh_conformance.suites.run.surface_changes import changes, moves
from support.command import NEWEST, ONE_CELL, REPOSITORY, SEED_ERA, environment
from support.hosts import real_cell
from support.reports import EVIDENCE, edit_report, stored_cells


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
    assert len(screen) < 75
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


def test_a_service_that_left_one_profile_has_moved(cli, tmp_path):
    _, found = diff_json(cli, stored_cells(tmp_path, SEED_ERA), stored_cells(tmp_path, NEWEST))
    move = {"name": "credentials", "left": ["headless"], "entered": [], "profiles": ["web"]}
    assert {"facet": "services", **move} in found["moved"]
    assert "credentials" not in names(found, "removed")
    assert {"codeRuntime", "webRuntime"} <= names(found, "removed")


def test_replacements_are_named_and_private_members_come_last(cli, tmp_path):
    old, new = (stored_cells(tmp_path, version) for version in ("0.1.0-rc.8", NEWEST))
    screen = " ".join(cli("diff", old, new, "--all").stdout.split())
    assert re.search(r"credentials/updated \(likely now [^)]*credentials/reference-updated", screen)
    assert "dsh-llm.deepFreeze (likely now dsh-util-values.deepFreeze)" in screen
    public, private = screen.split("Removed private members")
    assert ("settings.register," in public, "Sequences" in public) == (True, True)
    assert ("jobs.listenersFor" in public, "jobs.listenersFor" in private) == (False, True)


def test_the_page_needs_no_other_file_and_text_stays_text(cli, tmp_path):
    old, new = stored_cells(tmp_path, SEED_ERA), stored_cells(tmp_path, NEWEST)
    with edit_report(new) as report:
        for result in report["cells"][0]["results"]:
            if result["verdict"] == "fail":
                result["deviation"] = "<script src=x></script>"
    for _ in range(2):  # it replaces its own page
        assert cli("diff", old, new, "--out", tmp_path / "pages").code == 1
    page = (tmp_path / "pages/diff.html").read_text()
    assert "Some changes break plugins." in page
    assert "agent/session-start (likely now agent/created)" in page
    assert "&lt;script src=x&gt;" in page
    assert not re.search(r"<(script|link|img)|url\(", page)


def test_a_page_of_the_users_is_not_replaced(cli, tmp_path):
    (tmp_path / "diff.html").write_text("mine")
    outcome = cli("diff", SEED_ERA, NEWEST, "--out", tmp_path)
    assert (outcome.code, (tmp_path / "diff.html").read_text()) == (2, "mine")


def plugin_tarball(directory, files):
    manifest = {"name": "sample", "version": "1.0.0", "dsh": {"bundle": {"patch": "patch.yml"}}}
    patch = "- insert: [{id: sample, name: sample}]"
    with tarfile.open(directory / "sample.tgz", "w:gz") as archive:
        for name, text in {
            "package.json": json.dumps(manifest),
            "patch.yml": patch,
            **files,
        }.items():
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(text.encode())
            archive.addfile(entry, io.BytesIO(text.encode()))
    return directory / "sample.tgz"


USES_WHAT_IS_GONE = """
    import { renderWorkspaceContext as render } from '@deepseek-ai/dsh-agent-instructions'
    export const inject = { settings: true, credentials: false }
    export function apply(c) {
      const { register } = c.settings
      c.on(`agent/session-start`, () => {}) // not 'settings/updated'
    }"""


def test_only_what_a_plugin_uses(cli, tmp_path):
    files = {
        "lib/deep/index.js": USES_WHAT_IS_GONE,
        "more.yml": "- id: tool-ralph # not skill-badge",
        "test/index.js": "ctx.codeRuntime",
    }
    old, new = stored_cells(tmp_path, SEED_ERA), stored_cells(tmp_path, NEWEST)
    code, found = diff_json(cli, old, new, "--plugin", plugin_tarball(tmp_path, files))
    assert (code, found["sequences"]) == (1, [])
    assert names(found, "removed") == {
        "@deepseek-ai/dsh-agent-instructions.renderWorkspaceContext",
        "agent/session-start",
        "settings.register",
        "tool-ralph",
    }
    assert [move["name"] for move in found["moved"]] == ["credentials"]
    assert contracts(found, "newly-fails") == {"pre-step.session-start-event-fires"}
    assert "boot.load-failure-fails-the-boot" in found["notes"][-1]


@pytest.fixture(scope="module")
def across_all_hosts():
    evidence = store.load(EVIDENCE)
    cells = {cell.dsh: cell for cell in evidence.report.cells if cell.node == "22.22.2"}
    return compare((evidence, cells["0.1.0-rc.8"]), (evidence, cells[NEWEST]))


@pytest.mark.parametrize(
    ("files", "breaks"),
    [
        ({"index.js": "const kinds = ['shell', 'skill-badge']; job.run(); ctx.events.on()"}, False),
        ({"index.js": "ctx.get('jobs'); other.listenersFor()"}, False),
        ({"index.js": "", "src/index.ts": "interface Own { events: 'plugin'[] }"}, False),
        ({"index.ts": "export function apply(it: Context): void { it.codeRuntime!.run() }"}, True),
        ({"index.js": "const source = { kind: 'plugin' }"}, True),
        ({"index.js": "const N = 'shell'; export default (c) => c.get(N)?.run()"}, True),
        ({"index.js": "const all = ctx.get('jobs'); all.listenersFor()"}, True),
        ({"index.js": "const { deepFreeze } = await import('@deepseek-ai/dsh-llm')"}, True),
    ],
)
def test_what_counts_as_use(across_all_hosts, tmp_path, files, breaks):
    uses = uses_of(plugin_tarball(tmp_path, files))
    assert narrowed(across_all_hosts, uses, "sample").breaks == breaks


@pytest.mark.parametrize(
    ("files", "code"), [({"index.js": "ctx.on('session/event', f)"}, 0), ({}, 3)]
)
def test_the_exit_code_is_for_that_plugin(cli, tmp_path, files, code):
    old, new = stored_cells(tmp_path, SEED_ERA), stored_cells(tmp_path, NEWEST)
    assert cli("diff", old, new, "--plugin", plugin_tarball(tmp_path, files)).code == code


def test_a_run_ends_with_what_changed_since_the_reference(gate, capsys):
    traced = store.load(gate.out)
    assert compare_with_references(traced) == []
    for cell in traced.report.cells:
        if cell.dsh == NEWEST:
            cell.dsh, cell.reference = "0.2.9", SEED_ERA
    traced.report.since_known = compare_with_references(traced)
    terminal.show(traced.report, gate.out)
    heading = f"What a plugin for DSH {SEED_ERA} must change on DSH 0.2.9"
    _, ending = capsys.readouterr().out.split(heading)
    assert "agent/session-start (likely now agent/created)" in ending
    assert len(ending.splitlines()) <= 12


@pytest.mark.sweep
def test_what_authors_must_change_on_a_host_that_is_not_known(cli, host_copy, tmp_path):
    host_copy.replace("dsh", f'"version": "{NEWEST}"', '"version": "0.2.9"', "package.json")
    host_copy.replace("dsh-goal", 'emit("goal/changed"', 'emit("goal/state-changed"')
    host_copy.replace("cordis-plugin-timer", '\t\t\t"throttle",\n', "")
    outcome = cli("run", "--dsh", host_copy, "--node", "22.22", "--only", "boot")
    assert outcome.code == 0
    assert outcome.stdout.splitlines()[-4:-1] == [
        f"What a plugin for DSH {NEWEST} must change on DSH 0.2.9, if it relies on these:",
        "  Removed events (1): goal/changed (likely now goal/state-changed)",
        "  Removed members of Context (1): ctx.throttle",
    ]
    for page in ("report.md", "report.html"):
        assert "likely now goal/state-changed" in (outcome.out / page).read_text()
    again = cli("report", outcome.out, "--out", tmp_path / "again")
    assert again.stdout.splitlines()[-4:-1] == outcome.stdout.splitlines()[-4:-1]


def test_the_stored_surface_is_that_of_the_host(gate):
    traced = store.load(gate.out)
    cell = next(c for c in traced.report.cells if (c.dsh, c.node) == (NEWEST, "22.22.2"))
    read, stored = surface.read(traced.traces_of(cell)), history.surface_of(NEWEST)
    assert {"on", "root", "timeout"} <= read["context-members"]["ctx"]
    assert "sessionController" in read["web/services"][""]
    assert (changes(stored, read), moves(stored, read)) == ([], [])


def test_what_changed_in_the_page_is_read_without_a_browser(recorded):
    found = changes(surface.read(recorded[SEED_ERA]), surface.read(recorded[NEWEST]))
    removed = {(change.facet, change.owner): change.removed for change in found}
    icons = removed["client-exports", "@deepseek-ai/dsh-client-ui-primitives"]
    assert sum(name.startswith("Icon") for name in icons) == 75
    assert "settings.plugin.item" in removed["client-slots", ""]
    assert removed["client-slot-kinds", "conversation.chat.turnTail"] == ["kind chain"]
    assert "settingsScope" in removed["client-services", ""]


def test_a_web_profile_that_cannot_be_read_is_not_a_clean_diff(gate):
    old, new = store.load(gate.out), store.load(gate.out)
    cell = next(c for c in new.report.cells if (c.dsh, c.node) == (NEWEST, "22.22.2"))
    new.traces_of(cell)[surface.web_surface.name] = Trace(surface.web_surface.name)
    found = compare((old, cell), (new, cell))
    assert (found.unjudged, found.breaks) == (True, False)
    assert found.notes == [f"The `web` profile of {cell.title} was not read."]


def test_a_host_against_an_earlier_run_of_itself_shows_nothing(cli, gate):
    outcome = cli("diff", REPOSITORY / "reports/matrix", gate.out)
    assert (outcome.code, len(outcome.stdout.splitlines())) == (0, 1), outcome.stdout
    assert outcome.stdout.endswith(": no change\n")


@pytest.mark.sweep
def test_a_host_that_is_changed_in_one_spot_each(cli, host_copy, tmp_path):
    host_copy.replace("dsh-llm", " textOnlyImageText, userAgent }", " novelty as userAgent }")
    host_copy.replace(
        "dsh-llm",
        "\nexport {",
        "\nconst novelty = userAgent;\nexport {textOnlyImageText, novelty};\nexport {",
    )
    host_copy.replace("dsh-llm", " runFirstVisibleTime,", "")
    host_copy.replace("dsh-agent-loop", "\tsteer(input)", "\tguide(input)")
    host_copy.replace("cordis-plugin-timer", '\t\t\t"throttle",\n', "")
    host_copy.replace("dsh-goal", 'emit("goal/changed"', 'emit("goal/moved"')
    code, found = diff_json(cli, stored_cells(tmp_path, NEWEST), host_copy, "--only", "boot")
    assert code == 1
    assert names(found, "removed") == {
        "@deepseek-ai/dsh-llm.runFirstVisibleTime",
        "Agent.steer",
        "ctx.throttle",
        "goal/changed",
    }
    assert names(found, "added") == {"@deepseek-ai/dsh-llm.novelty", "Agent.guide", "goal/moved"}


def test_two_specs_are_run(cli):
    code, found = diff_json(cli, SEED_ERA, NEWEST, "--only", "pre-step.session-start-event-fires")
    assert (code, contracts(found, "newly-fails")) == (1, {"pre-step.session-start-event-fires"})


def test_a_host_that_never_runs_is_not_a_clean_diff(cli, host_copy, tmp_path):
    host_copy.replace("dsh", "if (import.meta.main)", "if (false)", "lib/bin.js")
    assert cli("diff", stored_cells(tmp_path, NEWEST), host_copy, "--only", "llm").code == 3


@pytest.mark.sweep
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
    variables = environment(PYTHONPATH=package.parent)
    done = subprocess.run(argv, cwd=tmp_path, env=variables, capture_output=True, text=True)
    (cell,) = json.loads((tmp_path / "reports/latest/report.json").read_text())["cells"]
    verdicts = {result["id"]: result["verdict"] for result in cell["results"]}
    assert (done.returncode, cell["reference"]) == (1, SEED_ERA)
    assert verdicts["pre-step.session-start-event-fires"] == "fail"
    assert verdicts["llm.snapshot"] == "warn"
    assert "inconclusive" not in verdicts.values()
    assert "DRIFT" not in done.stdout
    assert "The report shows how traces differ" in done.stdout
    assert "Drift: `llm.snapshot`" in (tmp_path / "reports/latest/report.md").read_text()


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
