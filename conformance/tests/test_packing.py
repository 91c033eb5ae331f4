"""Packing and installing a plugin, with npm, pnpm and git set up as authors have them."""

import json
import shutil
import subprocess
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from dsh_conformance.errors import InstallError, UsageError
from dsh_conformance.plugins import git
from dsh_conformance.plugins.packing import pack
from dsh_conformance.toolchain import cache, npm
from dsh_conformance.toolchain.settings import Settings
from support.command import NEWEST
from support.plugins import write_plugin
from support.variants import FIXTURES

DIGEST = FIXTURES / "plugins/healthy-text-digest"


def commit(directory):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in (
        ["init"],
        ["add", "."],
        [*identity, "commit", "-m", "first"],
        ["tag", "v1.0.0"],
    ):
        subprocess.run(["git", *arguments], cwd=directory, check=True, capture_output=True)
    return f"git+{directory.as_uri()}"


def packed_file(packed, name):
    with tarfile.open(packed.tarball) as archive:
        return archive.extractfile(f"package/{name}").read().decode()


def test_a_tarball_a_git_url_a_file_spec_and_an_npm_spec_are_packed(tmp_path):
    source = shutil.copytree(DIGEST, tmp_path / "repository/source")
    with tarfile.open(tmp_path / "a.tgz", "w:gz") as archive:
        archive.add(source, "package")
    url = f"{commit(source.parent)}#v1.0.0&path:/source"
    for number, spec in enumerate([tmp_path / "a.tgz", url, f"file:{source}"]):
        assert pack(str(spec), tmp_path / str(number)).rows == ["text-digest"]
    assert "no dsh.bundle.patch" in pack("is-number@7.0.0", tmp_path / "npm").patch_problem


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("me/plugin", ("https://github.com/me/plugin",)),
        ("gitlab:me/plugin#main", ("https://gitlab.com/me/plugin", "main")),
        ("https://github.com/me/plugin", ("https://github.com/me/plugin",)),
        ("git+ssh://git@host:me/p.git#path:a", ("git@host:me/p.git", "", "a")),
        ("git+ssh://git@host:22/p.git#v1::path:a", ("ssh://git@host:22/p.git", "v1", "a")),
        ("me/plugin#semver:^1", None),
        ("@me/plugin", None),
        ("plugin@1", None),
        ("https://github.com/me/plugin/releases/download/v1/plugin.tgz", None),
    ],
)
def test_git_specs(spec, expected):
    assert git.parse(spec) == (expected and git.Repository(*expected))


@pytest.mark.parametrize("fragment", ["", "#semver:^1"])
def test_no_script_of_a_git_repository_runs(tmp_path, fragment):
    names = ("prepare", "prepack", "postpack", "preinstall", "postinstall")
    scripts = dict.fromkeys(names, f"touch {tmp_path}/ran")
    plugin = write_plugin(tmp_path / "plugin", "", scripts=scripts)
    (plugin / ".npmrc").write_text("ignore-scripts=false\nscript-shell=/bin/sh\n")
    assert pack(commit(plugin) + fragment, tmp_path / "work").rows == ["sample"]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        ("#v2", "could not check out v2"),
        ("#path:absent", "has no package.json"),
        ("#path:../..", "outside the repository"),
    ],
)
def test_a_git_url_that_cannot_be_checked_says_why(tmp_path, fragment, cause):
    built = {"exports": {".": {"types": "./index.js", "import": "./dist/index.js"}}}
    plugin = write_plugin(tmp_path / "plugin", "", scripts={"prepare": "tsc"}, **built)
    with pytest.raises(UsageError, match=cause):
        pack(commit(plugin) + fragment, tmp_path / "work")


def test_inside_a_git_hook_the_users_repository_is_left_alone(tmp_path, monkeypatch):
    mine = write_plugin(tmp_path / "mine", "// mine")
    commit(mine)
    url = commit(write_plugin(tmp_path / "theirs", "// theirs"))
    index = (mine / ".git/index").read_bytes()
    monkeypatch.setenv("GIT_DIR", str(mine / ".git"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(mine / ".git/index"))
    assert packed_file(pack(f"{url}#v1.0.0", tmp_path / "work"), "index.js") == "// theirs"
    assert (mine / ".git/index").read_bytes() == index


@pytest.mark.parametrize("marker", ["package.json", "pnpm-workspace.yaml"])
def test_packing_builds_in_a_copy_of_the_monorepo(tmp_path, marker):
    root, build = tmp_path / "项目 #1", "cp ../../shared.js built.js && touch ../built"
    plugin = write_plugin(root / "packages/plugin", "", scripts={"prepack": build})
    (root / marker).write_text(
        json.dumps({"workspaces": ["packages/*"], "packages": ["packages/*"]})
    )
    (root / "shared.js").write_text("// shared")
    before = sorted(root.rglob("*"))
    assert packed_file(pack(str(plugin), tmp_path / "work"), "built.js") == "// shared"
    assert sorted(root.rglob("*")) == before


@pytest.mark.parametrize("scripts", [{}, {"prepack": "true"}])
def test_a_pnpm_project_is_packed_as_pnpm_publishes_it(tmp_path, scripts):
    root = tmp_path / "project"
    sibling = write_plugin(root / "packages/sibling", "", name="sibling", version="2.1.0")
    plugin = write_plugin(
        root / "packages/plugin",
        "",
        main="src/index.ts",
        scripts=scripts,
        publishConfig={"main": "index.js"},
        dependencies={"sibling": "workspace:^", "is-number": "catalog:"},
    )
    (plugin / "node_modules").mkdir()
    (plugin / "node_modules/sibling").symlink_to(sibling)
    (root / "package.json").write_text('{"packageManager": "pnpm@9.0.0"}')
    (root / "pnpm-workspace.yaml").write_text(
        "packages: [packages/*]\ncatalog: {is-number: ^7.0.0}"
    )
    manifest = json.loads(packed_file(pack(str(plugin), tmp_path / "work"), "package.json"))
    assert manifest["dependencies"] == {"sibling": "^2.1.0", "is-number": "^7.0.0"}
    assert manifest["main"] == "index.js"


def test_dev_engines_are_no_obstacle(tmp_path):
    wanted = {"runtime": {"name": "node", "version": ">=99", "onFail": "error"}}
    plugin = write_plugin(tmp_path / "plugin", "", devEngines=wanted)
    assert pack(str(plugin), tmp_path / "work").rows == ["sample"]


@pytest.mark.parametrize("lock", ["package-lock.json", "pnpm-lock.yaml"])
def test_a_build_that_fails_says_why(tmp_path, lock):
    plugin = write_plugin(tmp_path / "plugin", "", scripts={"prepack": "cat 'src/gone.ts'"})
    (plugin / lock).write_text("{}")
    with pytest.raises(InstallError, match=r"src/gone\.ts: No such file"):
        pack(str(plugin), tmp_path / "work")


class PrivateRegistry(BaseHTTPRequestHandler):
    """Serves one package, to one token."""

    def do_GET(self):
        tarball = f"http://127.0.0.1:{self.server.server_port}/helper.tgz"
        version = {"name": "@private/helper", "version": "1.0.0", "dist": {"tarball": tarball}}
        listing = {"name": version["name"], "dist-tags": {}, "versions": {"1.0.0": version}}
        body = self.server.tarball if self.path == "/helper.tgz" else json.dumps(listing).encode()
        self.send_response(200 if self.headers["authorization"] == "Bearer canary-token" else 401)
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.mark.sweep
def test_from_an_npm_script_with_a_private_registry(cli, tmp_path):
    helper = write_plugin(tmp_path / "helper", "", name="@private/helper")
    with tarfile.open(tmp_path / "helper.tgz", "w:gz") as archive:
        archive.add(helper, "package")
    plugin = write_plugin(
        tmp_path / "plugin",
        "import '@private/helper'\nexport function apply() {}",
        dependencies={"@private/helper": "^1"},
        peerDependencies={"absent-peer": "*"},
    )
    inherited = {
        "NPM_CONFIG_USERCONFIG": tmp_path / "npmrc",
        "NODE_AUTH_TOKEN": "canary-token",
        "npm_config_dry_run": "true",
        "npm_config_workspace": "plugin",
        "npm_config_lockfile_only": "true",
    }
    with ThreadingHTTPServer(("127.0.0.1", 0), PrivateRegistry) as server:
        server.tarball = (tmp_path / "helper.tgz").read_bytes()
        address = f"//127.0.0.1:{server.server_port}/"
        (tmp_path / "npmrc").write_text(
            f"@private:registry=http:{address}\n{address}:_authToken=${{NODE_AUTH_TOKEN}}\n"
            "strict-peer-dependencies=true\nauto-install-peers=true\n"
        )
        npm.install_pnpm()  # with the developer's own settings
        threading.Thread(target=server.serve_forever, daemon=True).start()
        outcome = cli("check", plugin, "--dsh", NEWEST, **inherited)
        server.shutdown()
    assert outcome.code == 0, outcome.stdout + outcome.stderr
    assert "canary" not in repr(outcome.traces(outcome.cell)) + str(outcome.report)


@pytest.mark.sweep
def test_an_install_that_fails_once_is_not_blamed_on_the_version_gate(cli, host_copy):
    first_time = "await mkdir(`${process.env.HOME}/tried`).then(() => true, () => false)"
    once = f"if (process.argv.includes('add') && {first_time}) process.exit(1);"
    region = "//#region lib/types/args.js"
    host_copy.replace("dsh", region, f"{once}\n{region}", "lib/bin.js")
    outcome = cli("check", DIGEST, "--dsh", host_copy)
    assert outcome.results["package.passes-the-version-gate"]["verdict"] == "pass"


def project_with_packages(tmp_path, build):
    plugin = write_plugin(tmp_path / "plugin", "", scripts={"prepack": build})
    write_plugin(plugin / "node_modules/left-over", "// installed", name="left-over")
    write_plugin(plugin / "node_modules/@scope/tool", "// installed", name="@scope/tool")
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/old.js").write_text("// old")
    (plugin / "dist").symlink_to(tmp_path / "elsewhere")
    lock = {"lockfileVersion": 3, "packages": {"": {"name": "dsh-sample", "version": "1.0.0"}}}
    (plugin / "package-lock.json").write_text(json.dumps(lock))
    return plugin


@pytest.mark.parametrize(
    "build",
    [
        "npm ci",
        "npm prune",
        "rm -r node_modules/* dist/*",
        "echo > node_modules/left-over/index.js && echo > dist/old.js",
        "mkdir -p node_modules/.cache/x ~/.config && cat node_modules/@scope/tool/index.js",
    ],
)
@pytest.mark.parametrize("unconfined", [False, True])
def test_a_build_cannot_change_the_source(tmp_path, build, unconfined):
    plugin = project_with_packages(tmp_path, f"{build} && echo built > built.js")

    def contents():
        files = (*plugin.rglob("*"), *(tmp_path / "elsewhere").iterdir())
        return {path: path.is_file() and path.read_text() for path in files}

    before = contents()
    packed = pack(str(plugin), tmp_path / "work", Settings(unconfined=unconfined))
    assert (packed_file(packed, "built.js"), contents()) == ("built\n", before)


def test_a_build_that_installs_gets_its_packages(tmp_path):
    build = "npm install && cp node_modules/is-number/package.json built.js"
    wanted = {"is-number": "7.0.0"}
    plugin = write_plugin(tmp_path / "p", "", scripts={"prepack": build}, devDependencies=wanted)
    assert '"7.0.0"' in packed_file(pack(str(plugin), tmp_path / "work"), "built.js")
    assert not (plugin / "node_modules").exists()


def test_a_build_has_the_commits_but_nothing_of_the_users(tmp_path, monkeypatch):
    (secret := tmp_path / "home/.ssh/key").parent.mkdir(parents=True)
    secret.write_text("canary")
    monkeypatch.setenv("DSH_CONFORMANCE_CACHE", str(cache.root().parent))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("MY_TOKEN", "canary")
    look = f"git rev-parse HEAD; git config --list; env; cat {secret} key; touch {secret}"
    scripts = {"prepack": f"({look}) > built.js; true"}
    plugin = write_plugin(tmp_path / "home/repository/plugin", "", scripts=scripts)
    (plugin / "key").symlink_to(secret)
    commit(plugin.parent)
    subprocess.run(["git", "config", "http.extraheader", "canary"], cwd=plugin, check=True)
    packed = pack(str(plugin), tmp_path / "work")
    head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=plugin, text=True)
    assert packed_file(packed, "built.js").startswith(head)
    assert "canary" not in packed_file(packed, "built.js")
    assert packed.refused == [("a write", str(secret))]


@pytest.mark.parametrize(
    ("script", "is_a_url", "warns"),
    [
        ("build", True, True),
        pytest.param("prepare", True, False, marks=pytest.mark.sweep),
        pytest.param("build", False, False, marks=pytest.mark.sweep),
    ],
)
def test_a_source_with_no_built_files_is_built_with_what_that_needs(
    tmp_path, script, is_a_url, warns
):
    manifest = {
        "main": "built.js",
        "scripts": {script: "cp node_modules/is-number/package.json built.js"},
        "devDependencies": {"is-number": "7.0.0"},
    }
    plugin = write_plugin(tmp_path / "plugin", "", **manifest)
    packed = pack(commit(plugin) if is_a_url else str(plugin), tmp_path / "work")
    assert ('"7.0.0"' in packed_file(packed, "built.js"), packed.clone_is_unbuilt) == (True, warns)
    assert not (plugin / "built.js").exists()


def test_a_build_that_makes_nothing_is_an_error(tmp_path):
    plugin = write_plugin(tmp_path / "plugin", "", main="built.js", scripts={"build": "exit 1"})
    with pytest.raises(InstallError, match="could not run its script build"):
        pack(str(plugin), tmp_path / "work")


@pytest.mark.parametrize("build", ["no-such-compiler", "node node_modules/compiler/main.js"])
def test_files_are_taken_as_they_are_if_the_build_cannot_run(tmp_path, build):
    plugin = write_plugin(tmp_path / "plugin", "", scripts={"prepack": build})
    assert "compiler" in pack(str(plugin), tmp_path / "work").unbuilt
