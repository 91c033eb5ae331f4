"""``check`` on plugins whose faults are known."""

import pytest

from counterexamples.careless import BETWEEN_HOSTS, CARELESS
from counterexamples.clients import ALL_THE_REST, LOCKING_OUT, SLOW
from counterexamples.plugins import FIXTURE_PLUGINS as EXPECTED
from counterexamples.plugins import SPAWN, UNRULY
from dsh_conformance.suites.plugin.suite import RULES
from support.command import NEWEST, SEED_ERA, processes_in
from support.plugins import applying, command, findings, on_event, tool, write_plugin
from support.variants import FIXTURES

samples = pytest.mark.samples
sweep = pytest.mark.sweep
GATE = "package.passes-the-version-gate"


def assert_as_expected(outcome, expected):
    for cell in outcome.report["cells"]:
        found = findings(cell)
        failed = {id_ for id_, result in found.items() if result["verdict"] == "fail"}
        context = f"{cell['dsh']}\n{outcome.stdout}"
        is_upgraded = cell["dsh"] == expected.get("upgrade_to") and len(outcome.report["cells"]) > 1
        if cell["dsh"] in expected["broken_on"] or is_upgraded:
            assert expected["id"] in failed, context
            assert expected["says"] in found[expected["id"]]["message"], context
            assert found[expected["id"]]["remedy"]
            assert (cell["status"] == "gated") == (expected["id"] == GATE), context
            only_upgrade = all(id_.startswith("upgrade.") for id_ in failed)
            assert only_upgrade == (cell["dsh"] not in expected["broken_on"]), context
        else:
            assert (cell["status"], found) == ("pass", {}), context
    assert outcome.code == any(cell["status"] != "pass" for cell in outcome.report["cells"])


def check_sample(cli, name, dsh):
    """A fault that shows in one profile is looked for only there."""
    expected = EXPECTED[name]
    is_about_profiles = expected.get("id") in (None, "load.runs-in-its-profile")
    options = [] if is_about_profiles else ["--profile", "headless"]
    assert_as_expected(cli("check", FIXTURES / "plugins" / name, "--dsh", dsh, *options), expected)


@sweep
@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_on_every_host(cli, name):
    check_sample(cli, name, "all")


def quick_or_sample(names, *quick):
    return [name if name in quick else pytest.param(name, marks=samples) for name in names]


@pytest.mark.parametrize("name", quick_or_sample(EXPECTED, "healthy-event-tally", "dead-listener"))
def test_a_sample_on_one_host(cli, name):
    check_sample(cli, name, NEWEST)


@pytest.mark.samples
def test_a_sample_in_the_wheels_executable(cli):
    outcome = cli(
        "check", FIXTURES / "plugins/reentrant-append", "--dsh", NEWEST, "--node", "bundled"
    )
    assert_as_expected(outcome, EXPECTED["reentrant-append"])


@pytest.mark.sweep
def test_a_finding_names_the_place_the_version_and_the_loss(cli):
    outcome = cli("check", FIXTURES / "plugins/swallowed-inject-error")
    older, newer = map(findings, outcome.report["cells"])
    assert (outcome.code, older) == (1, {})
    child = newer["load.children-do-not-fail"]
    assert (child["location"], child["since"]) == ("index.js:7", NEWEST)
    assert (
        f"on {SEED_ERA}, but not here, it adds text" in newer["upgrade.no-silent-loss"]["message"]
    )
    assert "At:        index.js:7" in outcome.stdout
    assert cli("report", outcome.out, "--out", "again").report == outcome.report


@sweep
def test_the_reference_plugin_is_clean_on_every_host(cli):
    assert_as_expected(
        cli("check", FIXTURES / "reference-memory", "--dsh", "all"), {"broken_on": []}
    )


@sweep
@pytest.mark.parametrize("name", ["time-context", "repeat-tool-reminder"])
def test_an_official_plugin_wrapped_as_a_bundle_is_clean(cli, tmp_path, name):
    plugin = write_plugin(tmp_path / "wrapper", "", module=f"@deepseek-ai/dsh-{name}")
    assert_as_expected(cli("check", plugin, "--dsh", "all"), {"broken_on": []})


URL = "{ type: 'object', properties: { url: { type: 'string' } } }"
HEALTHY = f"""
    ctx.logger.warn('no API key is set; running without one')
    ctx.inject(['anOptionalService'], () => {{}})
    ctx.on('skills/change-of-nothing', () => {{}})
    ctx.on('agent/session-start', () => {{}}); ctx.on('agent/created', () => {{}})
    ctx.on('agent/pre-step', ({{ agent: {{ session }} }}, next) =>
        (session.events ?? session.snapshotEvents()) && next())
    ctx.on('llm/stream', async function* (_, next) {{ yield* next() }})
    const child = {SPAWN}('/bin/sleep', ['600']); ctx.effect(() => () => child.kill())
    console.error('running offline:', new Error('no server'))
    {tool(parameters=URL, body="try { new URL('') } catch (e) { console.error(e); ctx.logger.error(e); throw e }")}
    {command("return { kind: 'error', text: 'usage: /mine NAME' }")}
"""


def check_code(cli, tmp_path, code, *options):
    source = (
        f"export const inject = ['tools', 'commands']\nexport function apply(ctx) {{\n{code}\n}}"
    )
    (temp := tmp_path / "temp").mkdir()
    outcome = cli(
        "check", write_plugin(tmp_path / "plugin", source), "--dsh", NEWEST, *options, TMPDIR=temp
    )
    assert not processes_in(temp)
    assert not list(temp.iterdir())
    return outcome


def test_every_rule_has_a_plugin_that_breaks_it():
    broken = {each.fails for each in UNRULY.values()} | {
        each.get("id") for each in EXPECTED.values()
    }
    broken |= {id_ for each in CARELESS.values() for id_ in each.findings}
    clients = [*LOCKING_OUT.values(), ALL_THE_REST, *SLOW.values()]
    broken |= {id_ for each in clients for id_ in each.says}
    broken |= {id_ for each in BETWEEN_HOSTS.values() for id_ in each}
    assert {rule.id for rule in RULES} <= broken


def one_for_each_rule(unruly):
    """CI runs the last plugin that breaks a rule, which is the quickest, and the sweep the others."""
    last = {each.fails: name for name, each in unruly.items()}.values()
    return [pytest.param(name, marks=samples if name in last else sweep) for name in unruly]


@pytest.mark.parametrize("name", one_for_each_rule(UNRULY))
def test_an_unruly_plugin_gets_its_finding_and_leaves_nothing(cli, tmp_path, name):
    unruly = UNRULY[name]
    plugin = write_plugin(tmp_path / "plugin", applying(unruly.code), **unruly.manifest)
    for file, text in unruly.files.items():
        (plugin / file).write_text(text)
    (temp := tmp_path / "temp").mkdir()
    hosts = [part for host in unruly.hosts for part in ("--dsh", host)]
    outcome = cli("check", plugin, *hosts, "--timeout", "12", TMPDIR=temp)
    verdict = findings(outcome.report["cells"][-1]).get(unruly.fails, {}).get("verdict")
    assert (outcome.code, verdict) == (1, "fail"), outcome.stdout
    assert (processes_in(temp), list(temp.iterdir())) == ([], [])


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "verdict"),
    [
        ("`${Math.random().toString(36).slice(2)}1/note.md`", "pass"),
        ("session.header.version < 4 ? 'notes/note.md' : 'notes/error.md'", "fail"),
    ],
    ids=["made up", "another"],
)
def test_a_file_is_lost_only_if_no_other_may_be_it(cli, tmp_path, name, verdict):
    write = f"""const fs = process.getBuiltinModule('fs'), name = {name}
        fs.mkdirSync(name.split('/')[0], {{ recursive: true }}); fs.writeFileSync(name, 'text')"""
    outcome = check_code(cli, tmp_path, on_event(write), "--dsh", SEED_ERA)
    newest = {result["id"]: result["verdict"] for result in outcome.report["cells"][0]["results"]}
    assert newest["upgrade.no-silent-loss"] == verdict, outcome.stdout


@sweep
def test_an_error_about_the_made_up_reply_is_only_a_suspicion(cli, tmp_path):
    route = "...ctx.get('agents').get(session.id).options, messages: []"
    parse = "(chunks) => chunks.find((chunk) => chunk.json).json"
    code = f"Array.fromAsync(ctx.get('llm').stream({{ {route} }})).then({parse})"
    outcome = check_code(cli, tmp_path, on_event(f"{code}.catch((e) => ctx.logger.error(e))"))
    verdicts = {id_: result["verdict"] for id_, result in findings(outcome.cell).items()}
    assert (outcome.code, verdicts) == (0, {"errors.none-is-swallowed": "warn"}), outcome.stdout


READ = "process.getBuiltinModule('fs').readFileSync(new URL('./提示 words/a.md', import.meta.url))"


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        (f"try {{ {READ} }} catch {{}}", "fail"),
        pytest.param(tool(body=f"return String({READ})"), "fail", marks=sweep),
        pytest.param(f"try {{ {READ} }} catch {{}}; {tool()}", "warn", marks=sweep),
        pytest.param(
            f"try {{ {READ.replace('a.md', 'never.md')} }} catch {{}}", "pass", marks=sweep
        ),
    ],
    ids=["and does nothing", "in a tool", "and does something", "that never was"],
)
def test_a_plugin_reads_a_file_that_is_not_packed(cli, tmp_path, code, verdict):
    source = f"export const inject = ['tools']\nexport function apply(ctx) {{ {code} }}"
    plugin = write_plugin(tmp_path / "plugin", source, files=["index.js", "cordis.patch.yml"])
    (plugin / "提示 words").mkdir()
    (plugin / "提示 words/a.md").write_text("Be brief.")
    outcome = cli("check", plugin, "--dsh", NEWEST)
    assert outcome.results["package.holds-what-it-reads"]["verdict"] == verdict, outcome.stdout


@sweep
def test_a_patch_that_starves_a_host_row_is_named_as_the_cause(cli, tmp_path):
    plugin = write_plugin(tmp_path / "plugin", "export function apply() {}")
    grouped = "{id: all, name: 'cordis:group', group: true, config: [{id: one, name: dsh-sample}]}"
    (plugin / "cordis.patch.yml").write_text(
        f"- {{id: agent, inject: [nothing]}}\n- insert: [{grouped}]"
    )
    outcome = cli("check", plugin, "--dsh", NEWEST)
    assert (outcome.code, "agent for nothing" in outcome.stdout) == (1, True), outcome.stdout
    assert outcome.traces(outcome.cell)["install"].first("install/packed")["rows"] == ["one"]


@pytest.mark.samples
def test_what_only_looks_suspicious_is_clean_and_the_reach_is_honest(cli, tmp_path):
    outcome = check_code(cli, tmp_path, HEALTHY)
    assert (outcome.code, findings(outcome.cell)) == (0, {}), outcome.stdout
    reach = outcome.cell["reach"]
    assert reach["effects"] == ["offers the command /mine", "offers the tool mine"]
    assert reach["declined"] == ["command /mine", "tool mine"]
    assert "2 only declined, 2 never ran." in outcome.stdout
    assert [entry.split()[1] for entry in reach["never_ran"]] == [
        "agent/session-start",
        "skills/change-of-nothing",
    ]
