"""`upgrade` and `log --dsh`, on homes that a real host has made."""

import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsh_conformance.suites.upgrade.bisection import conflicts
from dsh_conformance.suites.upgrade.copies import copy_of
from dsh_conformance.suites.upgrade.refusal import explain
from dsh_conformance.suites.upgrade.together import Trouble
from dsh_conformance.suites.upgrade.user_home import read_home
from support.command import NEWEST, SEED_ERA
from support.homes import PROMPT, add_session, digest_of, make_home
from support.plugins import applying, client, command, tool, write_client_plugin, write_plugin
from support.registry import registry_of
from support.variants import FIXTURES

SECRET = "sk-very0private0key0123456789"
EVERYONE = tuple("abcdefgh")


@given(st.sets(st.frozensets(st.sampled_from(EVERYONE), min_size=1, max_size=3), max_size=3))
def test_the_bisection_finds_each_smallest_failing_set(causes):
    def find(members, _like):
        return [Trouble("boot", "")] if any(each <= set(members) for each in causes) else []

    smallest = [each for each in causes if not any(other < each for other in causes)]
    found = [members for members, _ in conflicts(EVERYONE, find)]
    assert sorted(found) == sorted(tuple(sorted(each)) for each in smallest)


def write_profile(home, patch="[]", **plugins):
    (profile := home / "profiles/headless").mkdir(parents=True)
    bundles = ["@deepseek-ai/dsh-base", "@deepseek-ai/dsh-headless", *plugins]
    manifest = {"dependencies": plugins, "dsh": {"profile": {"bundles": bundles}}}
    (profile / "package.json").write_text(json.dumps(manifest))
    (profile / "cordis.patch.yml").write_bytes(patch.encode())
    return profile


def test_a_copy_holds_no_credential_and_no_link_to_the_users_files(tmp_path):
    patch = f"\ufeff- id: llm-deepseek\r\n  config: {{baseURL: mine}}\r\n- {{id: a, config: {{apiKey: {SECRET}}}}}"
    profile = write_profile(tmp_path / "home", patch, linked="link:../../../linked")
    linked = write_plugin(tmp_path / "linked", "", name="linked")
    (profile / "node_modules").mkdir()
    (profile / "node_modules/linked").symlink_to(linked)
    for file in (linked / ".env", profile / ".npmrc", tmp_path / "home/.credentials.yaml"):
        file.write_text(SECRET)
    (linked / "keys").symlink_to(tmp_path / "home/.credentials.yaml")
    (tmp_path / "home/settings.yaml").write_text(f"a: {{token: {SECRET}}}")
    home = read_home(tmp_path / "home")
    copy = copy_of(home, home.profiles[0], "headless", tmp_path / "copy")
    assert copy.patch == [{"id": "a", "config": {"apiKey": "sk-" + "0" * (len(SECRET) - 3)}}]
    assert SECRET not in repr(copy.settings)
    assert (copy.root / ".dsh/profiles/headless/node_modules/linked/index.js").is_file()
    for path in copy.root.rglob("*"):
        assert path.resolve().is_relative_to(copy.root)
        assert not path.is_file() or SECRET not in path.read_text()


@pytest.mark.parametrize(
    ("patch", "cause"),
    [(f"- id: a\n config: {SECRET}: [", "a mistake at line 2"), (f"a: {SECRET}", "the form")],
)
def test_a_bad_patch_is_named_and_not_quoted(cli, tmp_path, patch, cause):
    write_profile(tmp_path / "home", patch)
    outcome = cli("upgrade", "home", "--to", NEWEST)
    assert (outcome.code, cause in outcome.stderr, SECRET in outcome.stderr) == (2, True, False)


def test_what_is_no_home_and_an_out_inside_one_are_refused(cli, tmp_path):
    assert "is not a DSH home" in cli("upgrade", ".", "--to", NEWEST).stderr
    write_profile(tmp_path / "home")
    assert cli("upgrade", "--to", NEWEST, "--out", "home/out", DSH_HOME="home").code == 2


@pytest.mark.parametrize(
    "error",
    [
        f'Error: failed to inspect session "x": title "{PROMPT}" is wrong at seq 3',
        f"""SyntaxError: Unexpected token 'W', ..."text":"{PROMPT}"... is not valid JSON""",
        f'Error: it ends in "{PROMPT}',
    ],
)
def test_a_refusal_quotes_nothing(tmp_path, error):
    assert "zanzibar" not in explain(error, tmp_path / "absent").error


def foreign_event(rows):
    data = {"text": PROMPT}
    rows.append({"type": "diary/entry", "seq": len(rows), "time": rows[-1]["time"], "data": data})


def rehearse(cli, tmp_path, home, *options):
    before, temp = digest_of(home), tmp_path / "temp"
    temp.mkdir()
    outcome = cli("upgrade", home, "--to", NEWEST, "--json", *options, TMPDIR=temp)
    assert (digest_of(home), list(temp.iterdir())) == (before, [])
    assert not any(word in outcome.stdout + outcome.stderr for word in ("zanzibar", SECRET))
    found = json.loads(outcome.stdout)
    return outcome.code, found, {each["name"]: each for each in found["plugins"]}


@pytest.mark.samples
def test_a_silent_break_and_a_refused_session_are_found(cli, tmp_path):
    home = make_home(tmp_path / "我的 home", [FIXTURES / "plugins/dead-listener"])
    refused = add_session(home, foreign_event)
    code, found, plugins = rehearse(cli, tmp_path, home)
    assert (code, found["old"], found["conflicts"]) == (1, SEED_ERA, [])
    assert [(p["verdict"], p["before"]) for p in plugins.values()] == [("broken", "works")]
    sessions = {each["verdict"]: each for each in found["sessions"]}
    assert (sorted(sessions), sessions["refused"]["plugin"]) == (["opens", "refused"], "diary")
    assert refused.parent.name in sessions["refused"]["path"]


@pytest.mark.sweep
def test_log_has_a_host_try_its_migration(cli, tmp_path):
    def ignorable(rows):
        foreign_event(rows)
        rows[-1]["ignorable"] = True

    home = make_home(tmp_path / "home")
    odd = add_session(home, ignorable)
    assert "Migration to a newer DSH was not judged" in cli("log", home).stdout
    shutil.copy(add_session(home, foreign_event), tmp_path / "sent to me.zstd")
    outcome = cli("log", odd, "sent to me.zstd", "--dsh", NEWEST, "--json")
    verdicts = [each["verdict"] for each in json.loads(outcome.stdout)["sessions"]]
    assert (outcome.code, verdicts) == (1, ["opens", "refused"]), outcome.stdout


@pytest.mark.sweep
def test_each_independent_conflict_is_named_and_a_skipped_plugin_is_tried(cli, tmp_path):
    def plugin(name, code):
        return write_plugin(tmp_path / name, applying(code), row=name, name=name)

    memory = command("return { kind: 'success' }", "memory")
    plugins = [plugin("a", memory), plugin("b", tool()), plugin("c", memory), plugin("d", tool())]
    home = make_home(tmp_path / "home", [*plugins, FIXTURES / "plugins/version-gate"])
    code, found, plugins = rehearse(cli, tmp_path, home)
    assert (code, sorted(each["plugins"] for each in found["conflicts"])) == (
        1,
        [["a", "c"], ["b", "d"]],
    )
    assert [each["verdict"] for each in plugins.values()] == [*["works"] * 4, "skipped"]
    assert "allow-version dsh-case-tools@1.0.0" in plugins["dsh-case-tools"]["advice"]


@pytest.mark.sweep
def test_a_plugin_gets_the_users_config_files_and_other_plugins(cli, tmp_path):
    gives = write_plugin(
        tmp_path / "gives", applying("ctx.provide('shelf', {})"), row="g", name="gives"
    )
    takes = applying(f"if (config.word !== 'zanzibar') throw new Error('no word')\n{tool()}")
    takes = write_plugin(tmp_path / "takes", takes.replace("'commands'", "'shelf'"), name="takes")
    home = make_home(tmp_path / "home", [gives, takes])
    (tmp_path / "own.mjs").write_text(
        "export function apply(_, config) { throw new Error(config.say) }"
    )
    (home / "cordis.patch.yml").write_text(f"""
- {{id: sample, config: {{word: zanzibar}}}}
- {{id: agent-default-model, config: {{provider: elsewhere, model: theirs}}}}
- insert: [{{id: own, name: {tmp_path}/own.mjs, config: {{say: zanzibar again}}}}]
""")
    _, found, plugins = rehearse(cli, tmp_path, home)
    verdicts = {name: (each["verdict"], each["before"]) for name, each in plugins.items()}
    assert verdicts == {
        "gives": ("works", "works"),
        "takes": ("works", "works"),
        "own.mjs": ("broken", "broken"),
    }, found
    assert found["conflicts"] == []


@pytest.mark.sweep
def test_a_later_version_from_the_registry_is_tried(cli, tmp_path):
    old = write_plugin(tmp_path / "old", applying(tool()), engines={"dsh": "<0.2.0-0"})
    home = make_home(tmp_path / "home", [old])
    manifest = home / "profiles/headless/package.json"
    content = json.loads(manifest.read_text()) | {"dependencies": {"dsh-sample": "^1.0.0"}}
    manifest.write_text(json.dumps(content))
    new = write_plugin(tmp_path / "new", applying(tool()), version="1.1.0")
    with registry_of(new) as url:
        outcome = cli("upgrade", home, "--to", NEWEST, npm_config_registry=url)
    assert (
        "Its version 1.1.0 works: dsh plugin --profile headless add dsh-sample@1.1.0"
        in outcome.stdout
    )


@pytest.mark.sweep
def test_a_client_that_locks_the_ui_is_named(cli, tmp_path):
    plugin = write_client_plugin(tmp_path / "plugin", client("", inject=["settingsScope"]))
    home = make_home(tmp_path / "home", [plugin], profile="web")
    code, found, plugins = rehearse(cli, tmp_path, home)
    assert (code, found["profiles"][0]["draws_the_ui"], found["conflicts"]) == (1, False, [])
    assert [(each["verdict"], each["before"]) for each in plugins.values()] == [("broken", "works")]
