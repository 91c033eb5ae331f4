"""What the launch lays over a profile must not hide what a plugin has set there."""

import pytest

from dsh_conformance.launch.harness import Harness
from dsh_conformance.launch.home import Home
from dsh_conformance.launch.layers import Layers
from dsh_conformance.protocol import overlay
from support.hosts import real_cell
from support.plugins import applying, write_plugin

OURS = {"id": "llm-deepseek", "config": {"retries": 2, "quick": True}}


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
    (home.profile("web") / "cordis.patch.yml").write_text(patch.replace("row", OURS["id"]))
    row = Layers(real_cell().dsh, home, "web").fitted(OURS)
    assert row["config"] == OURS["config"] | config


def test_a_plugin_that_misconfigures_the_model_row_breaks_the_turn(bed, tmp_path):
    plugin = write_plugin(tmp_path / "plugin", applying(""))
    with (plugin / "cordis.patch.yml").open("a") as patch:
        patch.write("- {id: llm-deepseek, config: {apiKeyEnv: A_KEY_THAT_NOBODY_HAS}}\n")
    harness = Harness(bed)
    harness.install(plugin)
    assert harness.turn("Hello").reason == "error"
    assert "pnpm v11." in bed.launcher.processes[0].stdout
    assert "apiKeyEnv" not in bed.overridden["llm-deepseek"]["config"]


@pytest.mark.sweep
def test_renamed_rows_are_found_by_their_module(cli, host_copy):
    host_copy.replace("dsh-headless", "id: headless-runner", "id: runner", "cordis.patch.yml")
    for row in overlay.OVERRIDES:
        host_copy.replace(
            "dsh-base", f"id: {row['id']}\n", f"id: new-{row['id']}\n", "cordis.patch.yml"
        )
    arguments = ("run", "--dsh", host_copy, "--node", "22.22", "--only", "flush")
    outcome = cli(*arguments)
    assert outcome.code == 0, outcome.stdout
    assert {"runner", "new-llm-deepseek"} <= {row["id"] for row in outcome.cell["overrides"]}

    host_copy.replace(
        "dsh-headless", "'@deepseek-ai/dsh-headless'", "./lib/index.js", "cordis.patch.yml"
    )
    outcome = cli(*arguments)
    assert (outcome.code, outcome.failed) == (3, set())
    assert "needs to disable the row headless-runner" in outcome.cell["reason"]
