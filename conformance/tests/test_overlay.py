"""What the launch lays over a profile must not hide what a plugin has set there."""

import pytest

from dsh_conformance.launch.harness import Harness
from dsh_conformance.launch.home import Home
from dsh_conformance.launch.layers import keeping_config
from support.hosts import real_cell
from support.plugins import applying, write_plugin

OURS = [{"id": "row", "config": {"retries": 2, "quick": True}}]


@pytest.mark.parametrize(
    ("patch", "config"),
    [
        ("- {id: other, config: {retries: 9}}", {}),
        ("- {id: row, config: {a: 1}}\n- {id: row, config: {retries: 9}}", {"retries": 9}),
        (
            "- id: row\n  config: {a: off, b: no, c: 2027-01-02}",
            {"a": "off", "b": "no", "c": "2027-01-02"},
        ),
        (
            "- id: row\n  config:\n    key: !!js process.env.KEY",
            {"key": {"__jsExpr": "process.env.KEY"}},
        ),
        ("- id: row\n  config: [", {}),
    ],
)
def test_the_profiles_own_config_is_carried_along(tmp_path, patch, config):
    home = Home(tmp_path)
    home.profile("web").mkdir(parents=True)
    (home.profile("web") / "cordis.patch.yml").write_text(patch)
    (row,) = keeping_config(OURS, real_cell().dsh, home, "web")
    assert row["config"] == OURS[0]["config"] | config


def test_a_plugin_that_misconfigures_the_model_row_breaks_the_turn(bed, tmp_path):
    plugin = write_plugin(tmp_path / "plugin", applying(""))
    with (plugin / "cordis.patch.yml").open("a") as patch:
        patch.write("- {id: llm-deepseek, config: {apiKeyEnv: A_KEY_THAT_NOBODY_HAS}}\n")
    harness = Harness(bed)
    harness.install(plugin)
    assert harness.turn("Hello").reason == "error"
    assert "pnpm v11." in bed.launcher.processes[0].stdout
    assert "apiKeyEnv" not in bed.overridden["llm-deepseek"]["config"]
