"""The tour uses all that a plugin registers, and takes it through its life."""

import pytest

from counterexamples.careless import CARELESS
from dsh_conformance.suites.plugin.arguments import argument_sets
from support.command import NEWEST
from support.plugins import applying, findings, tool, write_plugin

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
    outcome = check(cli, tmp_path, f"const CARELESS = false;\n{each.code}", each.config, each.dsh)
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


def test_arguments_go_through_each_enum_value_with_and_without_optional_fields():
    properties = {"action": {"enum": ["list", "add"]}, "count": {"type": "integer", "minimum": 2}}
    assert argument_sets({"properties": properties, "required": ["action"]}, "") == [
        {"action": "list"},
        {"action": "list", "count": 2},
        {"action": "add", "count": 2},
    ]
    assert argument_sets({"type": "object"}, "") == [{}]
