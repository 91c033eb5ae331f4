"""``check`` on plugins whose faults are known."""

import tomllib

import pytest

from support.command import NEWEST, SEED_ERA, processes_in
from support.plugins import command, findings, on_event, tool, write_plugin
from support.variants import FIXTURES

EXPECTED = tomllib.loads((FIXTURES / "plugins/expected.toml").read_text())
sweep = pytest.mark.sweep


def assert_as_expected(outcome, expected):
    for cell in outcome.report["cells"]:
        found = findings(cell)
        failed = {id_ for id_, result in found.items() if result["verdict"] == "fail"}
        context = f"{cell['dsh']}\n{outcome.stdout}"
        if cell["dsh"] in (*expected["broken_on"], expected.get("upgrade_to")):
            assert expected["id"] in failed, context
            assert expected["says"] in found[expected["id"]]["message"], context
            assert found[expected["id"]]["remedy"]
            only_upgrade = all(id_.startswith("upgrade.") for id_ in failed)
            assert only_upgrade == (cell["dsh"] not in expected["broken_on"]), context
        else:
            assert (cell["status"], found) == ("pass", {}), context
    assert outcome.code == any(cell["status"] == "fail" for cell in outcome.report["cells"])


@sweep
@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_on_every_host(cli, name):
    assert_as_expected(cli("check", FIXTURES / "plugins" / name, "--dsh", "all"), EXPECTED[name])


@pytest.mark.parametrize(
    "name",
    [
        "healthy-event-tally",
        "dead-listener",
        "tool-output-schema",
        "custom-event-type",
        pytest.param("session-events-silent", marks=sweep),
    ],
)
def test_a_sample_on_one_host(cli, name):
    assert_as_expected(cli("check", FIXTURES / "plugins" / name, "--dsh", NEWEST), EXPECTED[name])


def test_a_sample_in_the_wheels_executable(cli):
    outcome = cli(
        "check", FIXTURES / "plugins/reentrant-append", "--dsh", NEWEST, "--node", "bundled"
    )
    assert_as_expected(outcome, EXPECTED["reentrant-append"])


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


def after_next(body):
    return f"ctx.on('agent/pre-step', async (_, next) => {{ const step = await next(); {body} }})"


SPAWN = "process.getBuiltinModule('child_process').spawn"
UNRULY = {
    "loops": ("process.stays-up", on_event("for (;;);")),
    "loops at load": ("load.rows-activate", "for (;;);"),
    "never settles": ("process.stays-up", "ctx.on('agent/pre-step', () => new Promise(() => {}))"),
    "floods": ("process.does-not-flood", on_event("console.log('x'.repeat(2 ** 22))")),
    "exits": ("process.stays-up", on_event("process.exit(0)")),
    "kills": ("process.stays-up", on_event("process.kill(process.pid, 'SIGKILL')")),
    "spawns": (
        "process.leaves-no-child",
        f"{SPAWN}('/bin/sleep', ['600'], {{ detached: true, env: {{}}, stdio: 'ignore' }}).unref()",
    ),
    "listens": (
        "process.exits",
        "process.getBuiltinModule('net').createServer().listen(0, '127.0.0.1')",
    ),
    "hangs in its disposer": ("process.exits", "ctx.effect(() => () => new Promise(() => {}))"),
    "throws in a timer": (
        "process.no-unhandled-error",
        on_event("setTimeout(() => { throw new Error('late') })"),
    ),
    "skips next in a request": (
        "listeners.call-next",
        "ctx.on('tools/post-execute', async () => ({ kind: 'accept' }))",
    ),
    "takes a host tool's name": ("load.names-do-not-collide", tool("read")),
    "has a bad schema": (
        "tools.schemas-are-valid",
        tool(parameters="{ text: { type: 'string' } }"),
    ),
    "has a broken tool": ("tools.work", tool(body="return ctx.tools.missing()")),
    "has a broken command": ("commands.run", command("return undefined")),
    "catches its own fault": (
        "errors.none-is-swallowed",
        on_event("try { session.append('x', {}) } catch {}"),
    ),
    "logs its own fault": (
        "errors.none-is-swallowed",
        "try { ctx.tools.gone() } catch (error) { ctx.logger.error(error) }",
    ),
    "prints its own fault": (
        "errors.none-is-swallowed",
        on_event("try { session.gone.length } catch (error) { console.error('failed:', error) }"),
    ),
    "swallows a rejection": (
        "errors.none-is-swallowed",
        on_event("ctx.get('sessions').flush().catch(() => {})"),
    ),
    "has a broken disposer": ("errors.none-is-swallowed", "ctx.effect(() => () => gone())"),
    "calls an empty route": (
        "errors.model-calls-succeed",
        on_event(
            "Array.fromAsync(ctx.get('llm').stream({ provider: '', model: '', messages: [] }))"
        ),
    ),
    "drops the prompt": (
        "turns.keep-the-hosts-context",
        after_next(
            "return { ...step, messages: step.messages.filter((m) => m.source.kind !== 'user') }"
        ),
    ),
    "lacks what its tool imports": ("tools.work", tool(body="await import('./left-out.js')")),
    "lacks what its command imports": ("commands.run", command("return import('undeclared')")),
    "waits for nothing": ("load.rows-activate", "}\ninject.push('nobodyProvidesThis'); {"),
}
HEALTHY = f"""
    ctx.logger.warn('no API key is set; running without one')
    ctx.inject(['anOptionalService'], () => {{}})
    ctx.on('subagent/start', () => {{}})
    ctx.on('agent/session-start', () => {{}}); ctx.on('agent/created', () => {{}})
    ctx.on('agent/pre-step', ({{ agent: {{ session }} }}, next) =>
        (session.events ?? session.snapshotEvents()) && next())
    ctx.on('llm/stream', async function* (_, next) {{ yield* next() }})
    const child = {SPAWN}('/bin/sleep', ['600']); ctx.effect(() => () => child.kill())
    console.error('running offline:', new Error('no server'))
    {tool(body="try { new URL('') } catch (e) { console.error(e); ctx.logger.error(e); throw e }")}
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


@pytest.mark.parametrize(
    "name",
    [name if name in ("spawns", "exits") else pytest.param(name, marks=sweep) for name in UNRULY],
)
def test_an_unruly_plugin_gets_its_finding_and_leaves_nothing(cli, tmp_path, name):
    check_id, code = UNRULY[name]
    outcome = check_code(cli, tmp_path, code, "--timeout", "12")
    assert (outcome.code, check_id in outcome.failed) == (1, True), outcome.stdout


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


def test_what_only_looks_suspicious_is_clean_and_the_reach_is_honest(cli, tmp_path):
    outcome = check_code(cli, tmp_path, HEALTHY)
    assert (outcome.code, findings(outcome.cell)) == (0, {}), outcome.stdout
    reach = outcome.cell["reach"]
    assert reach["effects"] == ["offers the command /mine", "offers the tool mine"]
    assert {"tool mine", "command /mine"} <= set(reach["ran"])
    assert [entry.split()[1] for entry in reach["never_ran"]] == [
        "agent/session-start",
        "subagent/start",
    ]
