"""The tour uses all that a plugin registers, and takes it through its life."""

import pytest

from counterexamples.careless import BETWEEN_HOSTS, CARELESS
from dsh_conformance.suites.plugin.arguments import argument_sets
from support.command import NEWEST, SEED_ERA
from support.plugins import after_next, applying, findings, tool, write_plugin

sweep = pytest.mark.sweep


def verdicts(outcome):
    return {id_: result["verdict"] for id_, result in findings(outcome.cell).items()}


def check(cli, tmp_path, code, config="", dsh=NEWEST, **manifest):
    plugin = write_plugin(tmp_path / "plugin", applying(code), **manifest)
    (plugin / "dsh-conformance.toml").write_text(config)
    return cli("check", plugin, "--dsh", dsh)


@pytest.mark.samples
@pytest.mark.parametrize("name", CARELESS)
def test_a_careless_plugin_gets_exactly_its_findings(cli, tmp_path, name):
    each = CARELESS[name]
    code = f"const CARELESS = true;\n{each.code}"
    outcome = check(cli, tmp_path, code, each.config, each.dsh, scripts=each.scripts)
    assert verdicts(outcome) == each.findings, outcome.stdout


@sweep
@pytest.mark.parametrize("name", CARELESS)
def test_its_careful_twin_is_quiet(cli, tmp_path, name):
    each = CARELESS[name]
    code = each.code.replace("shell.run(", "shell.run?.(")
    outcome = check(cli, tmp_path, f"const CARELESS = false;\n{code}", each.config, each.dsh)
    assert (outcome.code, verdicts(outcome)) == (0, {}), outcome.stdout


@sweep
def test_a_plugin_that_has_the_user_asked_about_every_write_does_not_hang_the_tour(cli, tmp_path):
    code = """ctx.on('tools/pre-execute', (call, next) => call.name === 'write' ? { kind: 'ask' } : next())
        ctx.on('approval/request', () => new Promise(() => {}))"""
    outcome = check(cli, tmp_path, code)
    assert (outcome.code, verdicts(outcome)) == (0, {}), outcome.stdout


@sweep
def test_the_config_gives_the_row_of_a_plugin_with_no_bundle_patch(cli, tmp_path):
    config = 'rows = [{ id = "mine", name = "dsh-sample", config = { on = true } }]'
    plugin = write_plugin(tmp_path / "plugin", applying(f"if (config.on) {tool()}"), dsh={})
    (plugin / "dsh-conformance.toml").write_text(config)
    outcome = cli("check", plugin, "--dsh", NEWEST)
    assert (outcome.code, outcome.cell["reach"]["ran"]) == (0, ["tool mine"]), outcome.stdout


@sweep
@pytest.mark.parametrize("code", BETWEEN_HOSTS, ids=["two losses"])
def test_a_loss_is_reported_on_the_host_where_it_happens(cli, tmp_path, code):
    plugin = write_plugin(tmp_path / "plugin", applying(code))
    outcome = cli("check", plugin, "--dsh", SEED_ERA, "--dsh", NEWEST)
    found = {id_: cell["dsh"] for cell in outcome.report["cells"] for id_ in findings(cell)}
    assert (outcome.code, found) == (0, BETWEEN_HOSTS[code]), outcome.stdout


@sweep
@pytest.mark.parametrize(
    ("profiles", "verdict"), [((), "fail"), (["web"], "warn")], ids=["for both", "for the other"]
)
def test_a_fault_in_the_second_profile_is_found(cli, tmp_path, profiles, verdict):
    is_second = "!ctx.get('webServer')" if profiles else "ctx.get('webServer')"
    outcome = check(
        cli, tmp_path, tool(body=f"return {is_second} ? gone() : 'ok'"), profiles=profiles
    )
    assert verdicts(outcome) == {"tools.work": verdict}, outcome.stdout
    assert f"in the {'headless' if profiles else 'web'} profile, mine threw" in outcome.stdout


@sweep
@pytest.mark.parametrize(
    ("slip", "step"),
    [
        ("step.messages.map((m) => m.content.map((block) => block.text.trim()))", "image"),
        ("_.agent.session.header.parentSession?.first.name", "subagent"),
    ],
)
def test_a_fault_that_takes_an_image_or_a_subagent_gives_one_finding(cli, tmp_path, slip, step):
    outcome = check(cli, tmp_path, after_next(f"{slip}; return step"))
    assert verdicts(outcome) == {"turns.complete": "fail"}, outcome.stdout
    assert f"(turns that failed: {step})" in outcome.stdout
    assert outcome.results["turns.complete"]["location"] == "index.js:4"


@sweep
def test_a_wait_that_blocks_the_host_is_told_from_a_short_one(cli, tmp_path):
    code = "cp.execSync('sleep 0.2')\ncp.execSync('sleep 3')"
    outcome = check(cli, tmp_path, code)
    assert verdicts(outcome) == {"habits.event-loop-stays-free": "warn"}, outcome.stdout
    assert outcome.results["habits.event-loop-stays-free"]["location"] == "index.js:5"


@sweep
def test_what_the_plugin_does_instead_is_judged_and_not_its_spelling(cli, tmp_path):
    code = f"""const warm = () => {{}}
        ctx.on('agent/session-start', () => warm())
        {after_next("warm(); _.agent.session.events ?? _.agent.session.isOwnSeq(0); return step")}
        const use = (skills) =>
            skills?.register({{ name: 'late', description: 'd', source: 'runtime', content: 'c' }})
        use(ctx.get('skills')) ||
            ctx.on('internal/service', (name, value) => void (name === 'skills' && use(value)))
        {tool(body="arguments[1].agent.cancel({ kind: 'hook', reason: 'done' }); return 'ok'")}"""
    outcome = check(cli, tmp_path, code)
    assert (outcome.code, verdicts(outcome)) == (0, {}), outcome.stdout


@sweep
def test_a_skill_that_the_host_ignores_fails_and_a_service_of_its_own_does_not(cli, tmp_path):
    code = """const { FileSystemSkillProvider } = await import('@deepseek-ai/dsh-skill-filesystem')
        const options = { providerName: 'mine', customSkillDirs: [`${import.meta.dirname}/skills`] }
        ctx.inject(['skills'], (ctx) =>
            ctx.skills.registerProvider((control) => new FileSystemSkillProvider(ctx, control, options)))
        if (!ctx.get('shelf')) ctx.root.provide('shelf', {})"""
    plugin = write_plugin(tmp_path / "plugin", applying(code))
    (plugin / "skills/mine").mkdir(parents=True)
    (plugin / "skills/mine/SKILL.md").write_text(
        "---\nname: mine\ndescription: Use: often\n---\nText"
    )
    outcome = cli("check", plugin, "--dsh", NEWEST)
    assert verdicts(outcome) == {"offers.skills-load": "fail"}, outcome.stdout
    assert outcome.results["offers.skills-load"]["location"] == "skills/mine/SKILL.md"


@sweep
def test_a_host_package_that_one_of_its_rows_loads_is_not_the_plugins_code(cli, tmp_path):
    plugin = write_plugin(tmp_path / "plugin", applying(tool()))
    row = "id: second, name: '@deepseek-ai/dsh-tool-subagent'"
    with (plugin / "cordis.patch.yml").open("a") as patch:
        patch.write(f"- insert: [{{{row}, config: {{provider: spawn, toolName: helper}}}}]")
    outcome = cli("check", plugin, "--dsh", NEWEST)
    assert (outcome.code, verdicts(outcome)) == (0, {}), outcome.stdout
    assert "tool helper" in outcome.cell["reach"]["ran"]


def test_arguments_go_through_each_enum_value_with_and_without_optional_fields():
    properties = {"action": {"enum": ["list", "add"]}, "count": {"type": "integer", "minimum": 2}}
    assert argument_sets({"properties": properties, "required": ["action"]}, "") == [
        {"action": "list"},
        {"action": "list", "count": 2},
        {"action": "add", "count": 2},
    ]
    assert argument_sets({"type": "object"}, "") == [{}]
