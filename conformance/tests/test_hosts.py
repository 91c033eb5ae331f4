import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from dsh_conformance.errors import InstallError
from dsh_conformance.launch.harness import Harness
from dsh_conformance.launch.testbed import open_testbed
from dsh_conformance.model import Reply, ToolCall
from dsh_conformance.toolchain import cache, sources, specs, tree
from dsh_conformance.toolchain.cell import Cell
from dsh_conformance.toolchain.settings import Settings
from dsh_conformance.versions import canonical, reference_version
from support.command import NEWEST, ONE_CELL
from support.hosts import real_cell
from support.variants import FIXTURES


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DSH_CONFORMANCE_CACHE", str(tmp_path / "a cache 缓存"))
    return tmp_path / "a cache 缓存"


def ensure(build):
    return cache.ensure("node", "1.0.0", title="it", proof="file", build=build)


def write(draft, _):
    (draft / "file").write_text("whole")


@pytest.mark.parametrize(
    ("text", "version"),
    [
        ("0.2.1rc2", "0.2.1-rc.2"),
        ("v0.2.1-rc.2", "0.2.1-rc.2"),
        ("0.1.2a3", "0.1.2-alpha.3"),
        ("0.4.0", "0.4.0"),
        ("0.3.0-next.1", "0.3.0-next.1"),
        ("0.2", None),
        ("0.2.1/../x", None),
    ],
)
def test_version_spellings(text, version):
    assert canonical(text) == version


@pytest.mark.parametrize(
    ("version", "reference"),
    [("0.1.5-rc.2", "0.1.5-rc.1"), ("0.2.1-rc.10", NEWEST), ("0.1.0-rc.6", "0.1.0-rc.8")],
)
def test_an_unseen_version_has_a_reference(version, reference):
    assert reference_version(version) == reference


def test_two_spellings_are_one_spec():
    assert len(specs.parse_dsh(["all", "0.2.1rc2"])) == 4


def test_parallel_installs_build_once(empty_cache):
    builds = []

    def build(draft, workspace):
        builds.append(draft)
        write(draft, workspace)

    with ThreadPoolExecutor(4) as pool:
        entries = set(pool.map(ensure, [build] * 4))
    assert (len(builds), len(entries)) == (1, 1)


def test_a_failed_install_publishes_nothing(empty_cache):
    def build(draft, workspace):
        write(draft, workspace)
        raise OSError(28, "No space left on device")

    with pytest.raises(InstallError, match="No space left"):
        ensure(build)
    assert cache.entries("node") == []


def test_a_killed_install_does_no_harm(empty_cache):
    killed = """if True:
        import os
        from dsh_conformance.toolchain import cache
        def build(draft, _):
            (draft / "file").write_text("half")
            os.kill(os.getpid(), 9)
        cache.ensure("node", "1.0.0", title="it", proof="file", build=build)"""
    assert subprocess.run([sys.executable, "-c", killed]).returncode == -9
    assert cache.entries("node") == []
    assert (ensure(write) / "file").read_text() == "whole"


def test_a_damaged_entry_is_installed_again(empty_cache):
    (ensure(write) / "file").unlink()
    assert (ensure(write) / "file").read_text() == "whole"


def test_damage_deep_in_an_entry_is_found_when_it_is_looked_for(empty_cache, monkeypatch):
    monkeypatch.setattr(cache, "_in_use", set())
    entry = ensure(write)
    cache.rule_out_damage()
    (entry / "file").write_text("whale")
    with pytest.raises(InstallError, match=r"node 1\.0\.0 was damaged"):
        cache.rule_out_damage()
    assert (ensure(write) / "file").read_text() == "whole"


def test_the_compile_cache_does_not_grow_for_ever(empty_cache, monkeypatch):
    monkeypatch.setattr(cache, "MAX_COMPILED_FILES", 2)
    for node, files in (("small", 2), ("large", 3)):
        (directory := cache.scratch("compiled") / node).mkdir(parents=True)
        for number in range(files):
            (directory / str(number)).touch()
    assert [path.name for path in cache.compiled().iterdir()] == ["small"]


def test_a_warm_cache_starts_no_installer(monkeypatch):
    warm = [real_cell(), real_cell("0.1.0-rc.8", "25")]
    monkeypatch.delattr("dsh_conformance.toolchain.tools.Process")
    assert [real_cell("pypi:0.2.1rc2", "v22.22.2"), real_cell("npm:0.1.0-rc.8", "25.8")] == warm


def test_the_npm_host_is_resolved_as_of_its_release():
    versions = sources.package_versions(real_cell("0.1.0-rc.8").dsh)
    assert versions["@deepseek-ai/cordis"] == "4.0.1"


def test_path_prints_only_the_path(cli):
    assert Path(cli("hosts", "path", "--dsh", NEWEST).stdout.rstrip("\n"), tree.MANIFEST).is_file()
    node = cli("hosts", "path", "--node", "22.13").stdout.rstrip("\n")
    assert subprocess.check_output([node, "--version"], text=True) == "v22.13.0\n"


def test_prune_keeps_what_is_pinned_and_what_is_not_ours(cli, empty_cache):
    for name in ("1.0.0", "22.22.2"):
        cache.ensure("node", name, title=name, proof="file", build=write)
    (empty_cache / "node").write_text("someone else's")
    assert "1.0.0" in cli("hosts", "list").stdout
    assert cli("hosts", "prune").code == 0
    assert [entry.name for entry in cache.entries("node")] == ["22.22.2"]
    assert cli("hosts", "prune", "--all").code == 0
    assert cache.entries("node") == []
    assert (empty_cache / "node").exists()


def test_a_failed_install_is_an_error_cell(cli, empty_cache, tmp_path):
    outcome = cli("run", *ONE_CELL, PIP_DEFAULT_TIMEOUT="not a number")
    assert (outcome.code, outcome.cell["status"]) == (3, "error")
    assert "could not download the wheel" in outcome.cell["reason"]


@pytest.mark.sweep
def test_two_runs_at_once_on_an_empty_cache(cli, empty_cache):
    def run(out):
        return cli("run", *ONE_CELL, "--only", "boot.linked-plugin-runs", "--out", out)

    with ThreadPoolExecutor() as pool:
        assert [outcome.code for outcome in pool.map(run, "ab")] == [0, 0]
    assert not [path for path in (cache.root() / "staging").glob("*/*") if path.is_dir()]

    # And a damaged host is not reported as a broken one.
    (llm,) = cache.root().glob("dsh/*/tree/node_modules/@deepseek-ai/dsh-llm/lib/index.js")
    llm.write_bytes(llm.read_bytes()[:1000])
    outcome = run("c")
    assert (outcome.code, "was damaged" in outcome.stderr) == (3, True)
    assert run("c").code == 0

    # Nor is it blamed on a plugin, whose control was stored while the host was sound.
    check = ("check", FIXTURES / "plugins/healthy-text-digest", *ONE_CELL)
    assert cli(*check).code == 0
    llm.write_bytes(llm.read_bytes()[:1000])
    outcome = cli(*check)
    assert (outcome.code, "was damaged" in outcome.stderr) == (3, True)


@pytest.mark.sweep
def test_latest_and_versions_that_do_not_exist(cli):
    assert Path(cli("hosts", "path", "--dsh", "latest").stdout.strip(), tree.MANIFEST).is_file()
    for option, spec in (("--dsh", "9.9.9"), ("--dsh", "pypi:9.9.9"), ("--node", "99")):
        outcome = cli("hosts", "path", option, spec)
        assert (outcome.code, "has no" in outcome.stderr) == (2, True), outcome.stderr


@pytest.mark.parametrize("version", [NEWEST, pytest.param("0.1.5-rc.1", marks=pytest.mark.samples)])
def test_the_search_tools_of_an_unpacked_wheel_work(version):
    with open_testbed(real_cell(version), Settings(), "test") as bed:
        (bed.home.workspace / "haystack.txt").write_text("a needle in it\n")
        calls = ToolCall("grep", {"pattern": "needle"}), ToolCall("glob", {"pattern": "hay*"})
        grep, glob = Harness(bed).turn("Look", Reply(*calls), "Done.").tool_results
    assert "a needle in it" in grep
    assert "haystack.txt" in glob


def test_packages_are_found_however_deep_they_are_nested():
    dsh = real_cell().dsh
    on_disk = Path(dsh.tree).rglob(f"{sources.SCOPE}/*/package.json")
    expected = {f"@deepseek-ai/{manifest.parent.name}" for manifest in on_disk}
    assert "@deepseek-ai/dsh-host-directory-picker" in expected
    assert set(sources.package_directories(dsh)) == expected


@pytest.mark.samples
def test_a_node_whose_openssl_settings_lie_out_of_reach(tmp_path, monkeypatch):
    cell = real_cell()
    moved = shutil.copytree(Path(cell.node.binary).parents[1], tmp_path / "node", symlinks=True)
    monkeypatch.setenv("DSH_CONFORMANCE_CACHE", str(tmp_path / "cache"))
    node = specs.parse_nodes([str(moved / "bin/node")])[0].install()
    with open_testbed(Cell(cell.dsh, node), Settings(), "test") as bed:
        assert Harness(bed).turn("Hello").reason == "completed"
