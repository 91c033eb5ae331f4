"""What ``check`` takes, its config file, ``init``, and the pytest fixture."""

import shutil

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import validate

from dsh_conformance.plugins.packing import pack
from dsh_conformance.suites.plugin import config
from dsh_conformance.suites.plugin.arguments import example
from dsh_conformance.toolchain import cache
from support.command import NEWEST, REPOSITORY
from support.plugins import findings, write_plugin
from support.variants import FIXTURES

DIGEST = FIXTURES / "plugins/healthy-text-digest"

CONFIG = """
profile = "headless"
companions = ["../companion"]
[config]
file = "記錄.txt"
[env]
MODE = "canary-environment"

[[accept]]
id = "scenario.known-to-fail"
reason = "On purpose."

[[scenario]]
name = "remembers"
[[scenario.step]]
prompt = "Remember: 端口 is canary-8080"
tool_calls = [{ name = "text_digest", arguments = { text = "" } }]
model_sees = ["sha256 e3b0c442"]
model_lacks = ["Earlier the user said"]
file = "workspace/記錄.txt"
contains = ["端口"]
[[scenario.step]]
restart = true
new_session = true
prompt = "Which port?"
model_sees = ["canary-8080"]

[[scenario]]
name = "known-to-fail"
step = [{ prompt = "Hello", model_sees = ["never said"] }]
"""


@pytest.mark.sweep
def test_a_config_file_as_windows_saves_it(cli, tmp_path):
    plugin = shutil.copytree(FIXTURES / "jotter-memory", tmp_path / "my plugin #1 插件")
    shutil.copytree(DIGEST, tmp_path / "companion")
    (plugin / config.FILE).write_text(CONFIG, encoding="utf-8-sig", newline="\r\n")
    before = sorted(plugin.rglob("*"))
    outcome = cli("check", plugin, "--dsh", NEWEST)
    assert outcome.code == 0, outcome.stdout
    assert outcome.results["scenario.remembers"]["verdict"] == "pass"
    (accepted,) = findings(outcome.cell).values()
    assert (accepted["message"], accepted["deviation"]) == (
        "step 1 misses item 1 of model_sees",
        "On purpose.",
    )
    assert "tool text_digest" not in outcome.cell["reach"]["ran"], "that is the companion's"
    assert "canary" not in repr(outcome.traces(outcome.cell)) + str(outcome.report)
    assert sorted(plugin.rglob("*")) == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('profil = "web"', "unknown key `profil`; did you mean `profile`?"),
        ('profile = "tui"', "`profile`"),
        ('[[scenario]]\nname = "a"\nstep = [{ promt = "x" }]', "did you mean `prompt`?"),
        ('[[scenario]]\nname = "a"\nstep = [{ file = "../x" }]', "below the home"),
        (
            '[[scenario]]\nname = "a"\nstep = [{ restart = true, model_sees = ["x"] }]',
            "no `prompt`",
        ),
        ('[[accept]]\nid = "tool.work"\nreason = "r"', "did you mean tools.work?"),
        ('[[accept]]\nid = "tools.work"', "missing required field `reason`"),
        ('[env]\nDSH_HOME = "/x"', "DSH_HOME cannot be set"),
    ],
)
def test_a_bad_config_is_refused_with_its_cause(cli, tmp_path, text, cause):
    (tmp_path / "config.toml").write_text(text)
    outcome = cli("check", DIGEST, "--config", "config.toml")
    assert (outcome.code, cause in outcome.stderr) == (2, True), outcome.stderr


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("./missing", "is not a directory, a tarball"),
        ("missing.tgz", "is not a directory, a tarball"),
        (".", "package.json: No such file"),
        ("rubbish.tgz", "is not a readable tarball"),
        ("is-number@999.0.0", "there is no plugin"),
    ],
)
def test_a_bad_plugin_spec(cli, tmp_path, spec, cause):
    (tmp_path / "rubbish.tgz").write_text("rubbish")
    outcome = cli("check", spec)
    assert (outcome.code, cause in outcome.stderr) == (2, True), outcome.stderr


@pytest.mark.parametrize(
    ("patch", "loads"),
    [("", False), ("- {id: mine, name: dsh-sample}", False), ("- {id: hmr, disabled: true}", True)],
)
def test_a_patch_that_inserts_nothing(tmp_path, patch, loads):
    plugin = write_plugin(tmp_path / "plugin", "")
    (plugin / "cordis.patch.yml").write_text(patch)
    assert (pack(str(plugin), tmp_path / "work").patch_problem is None) == loads


@pytest.mark.sweep
@pytest.mark.parametrize("module", ["dsh-sample", "./index.js"])
def test_a_row_with_no_id_that_fails_is_not_missed(cli, tmp_path, module):
    plugin = write_plugin(tmp_path / "plugin", "import './gone.js'")
    (plugin / "cordis.patch.yml").write_text(f"- insert: [{{name: {module}}}]")
    outcome = cli("check", plugin, "--dsh", NEWEST)
    assert (outcome.failed, "gone.js" in outcome.stdout) == ({"load.rows-activate"}, True), (
        outcome.stdout
    )


def test_a_package_that_the_host_never_loads_fails_and_runs_no_script(cli, tmp_path):
    scripts = {"postinstall": f"touch {tmp_path}/ran"}
    outcome = cli(
        "check", write_plugin(tmp_path / "plugin", "", dsh={}, scripts=scripts), "--dsh", NEWEST
    )
    assert (outcome.code, outcome.failed) == (
        1,
        {"package.has-a-bundle-patch", "package.needs-no-install-script"},
    )
    assert not (tmp_path / "ran").exists()


@pytest.mark.sweep
def test_a_plugin_that_says_it_is_for_web_passes_there(cli, tmp_path):
    (tmp_path / "web.toml").write_text('profile = "web"')
    outcome = cli("check", FIXTURES / "plugins/missing-service", "--config", "web.toml")
    assert (outcome.code, "in the web profile" in outcome.stdout) == (0, True), outcome.stdout


@pytest.mark.sweep
def test_a_host_that_does_not_work_is_not_blamed_on_the_plugin(cli, host_copy):
    host_copy.replace("dsh-llm-deepseek", 'case "end_turn":', "")
    outcome = cli("check", DIGEST, "--dsh", host_copy)
    assert (outcome.code, "even without the plugin" in outcome.cell["reason"]) == (3, True)


def test_init_writes_a_usable_config_and_overwrites_nothing(cli, tmp_path):
    assert cli("init").code == 2
    (tmp_path / "package.json").write_text("{}")
    assert cli("init", "--action", "me/tool@v1").code == 0
    workflow = yaml.safe_load((tmp_path / ".github/workflows/dsh-conformance.yml").read_text())
    step = workflow["jobs"]["check"]["steps"][-1]
    assert step["uses"] == "me/tool@v1"
    assert set(step["with"]) <= set(
        yaml.safe_load((REPOSITORY / "action.yml").read_text())["inputs"]
    )

    path = tmp_path / config.FILE
    assert config.load(path) == config.Config()
    path.write_text(
        "\n".join(line.removeprefix("# ") for line in path.read_text().splitlines()[1:])
    )
    assert cli("init").stdout.count("Kept") == 2
    assert config.load(path).scenario[0].step[1].model_sees == ["8080"]


leaves = st.one_of(
    st.fixed_dictionaries({"type": st.sampled_from(["string", "boolean", "null", "number"])}),
    st.fixed_dictionaries({"enum": st.lists(st.integers(), min_size=1, max_size=3)}),
    st.integers(-9, 40).map(lambda n: {"type": "integer", "minimum": n, "maximum": n + 2}),
    st.integers(0, 40).map(lambda n: {"type": "string", "minLength": n, "maxLength": n + 2}),
)
schemas = st.recursive(
    leaves,
    lambda inner: st.one_of(
        inner.map(lambda items: {"type": "array", "items": items, "minItems": 2}),
        st.dictionaries(st.sampled_from(["path", "url", "a"]), inner).map(
            lambda named: {"type": "object", "properties": named, "required": list(named)}
        ),
    ),
    max_leaves=3,
)


@given(schemas)
def test_made_up_arguments_fit_their_schema(schema):
    validate(example(schema, "", "http://127.0.0.1:1"), schema)


def test_the_pytest_plugin_is_inert_until_used(pytester):
    pytester.makepyfile("""
        import sys
        def test_nothing_is_loaded():
            loaded = {name for name in sys.modules if name.startswith("dsh_conformance")}
            assert loaded == {"dsh_conformance", "dsh_conformance.testing"}
    """)
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


@pytest.mark.sweep
def test_the_documented_fixture_example_passes_on_the_matrix(cache_variable, pytester):
    page = (REPOSITORY / "docs/checking.md").read_text()
    pytester.makepyfile(page.partition("```python\n")[2].partition("```")[0])
    shutil.copytree(DIGEST, pytester.path / "plugin")
    pytester.runpytest_subprocess("--snapshot-update").assert_outcomes(passed=2)
    pytester.runpytest_subprocess("--dsh", NEWEST, "--snapshot-warn-unused").assert_outcomes(
        passed=1
    )


@pytest.fixture
def cache_variable(monkeypatch):
    """pytester moves HOME, and with it the default cache."""
    monkeypatch.setenv("DSH_CONFORMANCE_CACHE", str(cache.root().parent))
