"""Hosts that are given by a path, and forks."""

import json
import shutil
import tarfile
from pathlib import Path

import pytest

from dsh_conformance.errors import UsageError
from dsh_conformance.report.model import CellReport
from dsh_conformance.suites.run import deviations
from dsh_conformance.suites.run.reference import reference_of
from dsh_conformance.toolchain import engines, npm, sources, specs
from dsh_conformance.toolchain.cell import Cell
from dsh_conformance.toolchain.digest import host_digest
from support.command import NEWEST, SEED_ERA
from support.hosts import real_cell

SCOPE = sources.SCOPE


def package(folder, name, **manifest):
    (folder / "lib").mkdir(parents=True)
    (folder / "lib/bin.js").write_text("#!/usr/bin/env node\n")
    manifest = {"name": name, "version": "0.3.0"} | manifest
    (folder / "package.json").write_text("\ufeff" + json.dumps(manifest))
    return folder


def command(folder, name="@deepseek-ai/dsh", **manifest):
    return package(folder, name, **{"bin": {"dsh": "lib/bin.js"}} | manifest)


def link(importer, target):
    (importer / SCOPE).mkdir(parents=True, exist_ok=True)
    (importer / SCOPE / target.name).symlink_to(target)


def packed(folder, tarball):
    tarball.parent.mkdir(exist_ok=True)
    with tarfile.open(tarball, "w:gz") as archive:
        archive.add(folder, "package")
    return tarball


def host_at(path):
    return specs.parse_dsh([str(path)])[0].install()


@pytest.fixture
def checkout(tmp_path):
    """Laid out as pnpm does: each package links only those that it depends on."""
    root = package(
        tmp_path / "源码 x", "root", engines={"node": ">=26"}, packageManager="pnpm@11.7.0"
    )
    (root / "pnpm-workspace.yaml").touch()
    base, llm = (
        package(root / "packages" / n, f"@deepseek-ai/{n}") for n in ("dsh-base", "dsh-llm")
    )
    link(command(root / "apps/cli"), base)
    link(base, llm)
    link(llm, base)
    return root


@pytest.mark.parametrize("part", ["", "apps/cli", "apps/cli/lib/bin.js"])
def test_a_source_checkout(checkout, part):
    dsh = host_at(checkout / part)
    assert list(sources.package_directories(dsh)) == [
        f"@deepseek-ai/{name}" for name in ("dsh", "dsh-base", "dsh-llm")
    ]
    assert sources.places(dsh) == [checkout]
    assert (engines.one_node_for([dsh]), npm.pnpm_of(dsh)) == ("26", "11.7.0")
    assert host_at(specs.dsh_spec_of(dsh)) == dsh


def test_the_digest_of_a_checkout_follows_what_was_built(checkout):
    def digest():
        return host_digest(Cell(host_at(checkout), real_cell().node))

    before = digest()
    (checkout / "packages/dsh-llm/src").mkdir()
    (checkout / "packages/dsh-llm/src/index.ts").touch()
    assert digest() == before
    (checkout / "packages/dsh-llm/lib/bin.js").write_text("changed")
    assert digest() != before


def test_a_checkout_that_is_not_built(checkout):
    shutil.rmtree(checkout / "apps/cli/lib")
    with pytest.raises(UsageError, match="pnpm run build"):
        host_at(checkout)


def test_the_command_on_the_path_leads_to_its_package(tmp_path):
    installed = command(tmp_path / "lib" / SCOPE / "dsh")
    package(tmp_path / "lib" / SCOPE / "dsh-llm", "@deepseek-ai/dsh-llm")
    (tmp_path / "of-npm").symlink_to(installed / "lib/bin.js")
    shim = f'#!/bin/sh\nexec node  "$basedir/lib/{SCOPE}/dsh/lib/bin.js" "$@"\n'
    (tmp_path / "of-pnpm").write_text(shim)
    for path in (installed, tmp_path / "of-npm", tmp_path / "of-pnpm"):
        dsh = host_at(path)
        assert "@deepseek-ai/dsh-llm" in sources.package_directories(dsh)
        assert sources.places(dsh) == [tmp_path / "lib/node_modules"]


def test_a_host_that_is_installed_in_the_users_home_cannot_read_the_rest(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    command(tmp_path / SCOPE / "dsh")
    assert sources.places(host_at(tmp_path)) == [tmp_path / "node_modules"]


def test_a_fork_with_another_name(tmp_path):
    package(tmp_path, "project", dependencies={"@acme/agent": "1"})
    folder = tmp_path / "node_modules/@acme/agent"
    boots = {"@deepseek-ai/dsh-app-boot": "*"}
    command(folder, "@acme/agent", bin={"acme": "lib/bin.js"}, dependencies=boots)
    assert host_at(tmp_path).entry == str(folder / "lib/bin.js")


def test_paths_that_are_no_host(tmp_path):
    unpacked = command(tmp_path / "a", dependencies={"x": "workspace:^"})
    (tmp_path / "cut.tgz").write_bytes(b"\x1f\x8b cut off")
    (tmp_path / "notes.txt").write_text("text")
    (tmp_path / "run.sh").write_text("#!/bin/sh\n")
    causes = {
        packed(unpacked, tmp_path / "a.tgz"): "pack it with `pnpm pack`",
        packed(package(tmp_path / "b", "b"), tmp_path / "b.tgz"): "no package with the dsh command",
        tmp_path / "b": "neither a source checkout",
        tmp_path / "cut.tgz": "not a tarball",
        tmp_path / "notes.txt": "is no folder, tarball",
        tmp_path / "run.sh": "a script of no DSH package",
    }
    for path, cause in causes.items():
        with pytest.raises(UsageError, match=cause):
            host_at(path)


@pytest.mark.sweep
def test_tarballs_in_one_folder_replace_the_registrys_packages(tmp_path):
    wants = {"@deepseek-ai/dsh-llm": "^0.1.0-rc.8"}
    packed(command(tmp_path / "cli", dependencies=wants), tmp_path / "打包 @1/cli.tgz")
    for version in ("0.3.0", "0.3.1"):
        llm = package(tmp_path / version, "@deepseek-ai/dsh-llm", version=version)
        dsh = host_at(packed(llm, tmp_path / "打包 @1/llm.tgz").parent)
        assert sources.package_versions(dsh)["@deepseek-ai/dsh-llm"] == version


@pytest.mark.sweep
def test_an_executable_is_run_itself_and_shows_its_broken_web_ui(cli, tmp_path):
    executable = shutil.copy(real_cell().dsh.executable, tmp_path / "my dsh")
    outcome = cli("run", "--dsh", executable, "--only", "boot.every-row-becomes-active")
    cell = outcome.cell
    assert (outcome.code, cell["dsh_source"], cell["node_source"]) == (0, "executable", "bundled")
    assert cell["results"][0]["message"] == "the row workspace-controller of web is not active"
    assert "repairs" not in cell


def test_the_repair_of_a_wheel_is_recorded(gate):
    repairs = {cell["dsh"]: cell.get("repairs") for cell in gate.report["cells"]}
    assert repairs[SEED_ERA] is None
    assert "dsh-host-directory-picker" in repairs[NEWEST][0]
    assert Path(real_cell().dsh.package, SCOPE, "dsh-host-directory-picker").is_symlink()


def fork_file(tmp_path, text):
    (path := tmp_path / "分支 fork.toml").write_text("\ufeff" + text, newline="\r\n")
    return path


def test_a_fork_names_its_base_and_a_published_host_beside_it_is_left_alone(tmp_path):
    fork = deviations.read_fork(fork_file(tmp_path, 'base = "0.1.5rc1"\n'))
    for source, reference in (("directory", SEED_ERA), ("pypi", NEWEST)):
        cell = CellReport(NEWEST, "22.22.2", "error", "", [], source)
        fork.apply_to(cell)
        assert reference_of(cell) == reference


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('base = "newest"', "not a version"),
        ('bases = "0.2.1"', "did you mean `base`"),
        (
            '[[contract]]\nid = "boot.llm-is-absent"\nreason = "r"',
            "did you mean boot.llm-is-absent-at",
        ),
        ('[[contract]]\nid = "boot.llm-is-absent-at-apply"', "reason"),
    ],
)
def test_a_wrong_file_of_deviations(tmp_path, text, cause):
    with pytest.raises(UsageError, match=cause):
        deviations.read_fork(fork_file(tmp_path, text))


@pytest.mark.sweep
def test_a_forks_own_deviation_is_expected_until_it_is_gone(cli, host_copy, tmp_path):
    rows = "boot.every-row-becomes-active"
    file = fork_file(tmp_path, f'[[contract]]\nid = "{rows}"\nreason = "We have no web UI."\n')
    arguments = ("run", "--dsh", host_copy, "--node", "22.22", "--only", rows, "--deviations", file)
    assert "no longer does" in cli(*arguments).results[rows]["message"]

    (host_copy.directory / SCOPE / "dsh" / SCOPE / "dsh-host-directory-picker").unlink()
    outcome = cli(*arguments)
    assert (outcome.code, outcome.results[rows]["deviation"]) == (0, "We have no web UI.")
    file.unlink()
    assert cli("report", outcome.out, "--out", "again").code == 0
