"""Which DSH a spec gives and where it comes from, against registries on loopback."""

import io
import json
import os
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest

from dsh_conformance.errors import InstallError, UsageError
from dsh_conformance.toolchain import cache, condarc, node, npm, specs, tree, wheel
from support.command import NEWEST

INDEX = f"/simple/{wheel.DISTRIBUTION}/"
RELEASED, LATER = "2026-01-01T00:00:00.000Z", "2026-06-01T00:00:00.000Z"


def archive(files, mode="w:gz"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as tar:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            tar.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        page = self.server.pages.get(unquote(self.path), 404)
        status, body = (page, b"") if isinstance(page, int) else (200, page)
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if self.path == INDEX else "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def do_HEAD(self):
        self.do_GET()

    def log_message(self, *_):
        pass


class Registries(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.pages = f"http://127.0.0.1:{self.server_port}", {}

    def wheels(self, *versions, platform="any"):
        names = (f"deepseek_harness_runtime_bin-{v}-py3-none-{platform}.whl" for v in versions)
        self.pages[INDEX] = "".join(f'<a href="/{name}">{name}</a>' for name in names).encode()

    def package(self, version, name=tree.PACKAGE, date=RELEASED, **more):
        manifest = {"name": name, "version": version, "bin": {"dsh": "bin.js"}, **more}
        files = {"package/package.json": json.dumps(manifest), "package/bin.js": ""}
        tarball = f"/{name}/-/{version}.tgz"
        self.pages[tarball] = archive(files)
        listing = {
            "name": name,
            "dist-tags": {"latest": version, "odd-one": version},
            "time": {version: date},
            "versions": {version: manifest | {"dist": {"tarball": self.url + tarball}}},
        }
        self.pages[f"/{name}"] = json.dumps(listing).encode()

    def channel(self, path, version):
        index = {"name": "nodejs", "version": version, "build": "0", "build_number": 0}
        index |= {"depends": [], "subdir": "noarch"}
        paths = {"paths_version": 1, "paths": [{"_path": "bin/node", "path_type": "hardlink"}]}
        files = {"info/index.json": json.dumps(index), "info/paths.json": json.dumps(paths)}
        name = f"nodejs-{version}-0.tar.bz2"
        self.pages[f"{path}/noarch/{name}"] = archive(files | {"bin/node": "mirrored"}, "w:bz2")
        repodata = {"info": {"subdir": "noarch"}, "packages": {name: index}}
        self.pages[f"{path}/noarch/repodata.json"] = json.dumps(repodata).encode()


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A user with no settings and an empty cache, but for the Node and pnpm that install."""
    npm.install_pnpm()
    tools = [npm.node_directory().parent, cache.root() / "pnpm"]
    links = [(tool.relative_to(cache.root()), tool) for tool in tools]
    for name in list(os.environ):
        if name.upper().startswith(("PIP_", "NPM_CONFIG", "CONDA", "MAMBA", "PIXI", "XDG_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("DSH_CONFORMANCE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(condarc, "SYSTEM_FOLDERS", ())
    monkeypatch.setattr(cache, "_in_use", set())
    monkeypatch.setattr(cache, "rule_out_damage", lambda: None)
    for relative, tool in links:
        (cache.root() / relative).parent.mkdir(parents=True, exist_ok=True)
        (cache.root() / relative).symlink_to(tool)
    return tmp_path


@pytest.fixture
def served(home, monkeypatch):
    with Registries() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("PIP_INDEX_URL", f"{server.url}/simple")
        monkeypatch.setenv("PIP_RETRIES", "0")
        monkeypatch.setenv("npm_config_registry", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


def install(spec):
    return specs.parse_dsh([spec])[0].install()


def list_only(monkeypatch, wheels):
    tags = {"latest": "1.0.0-rc.1", "next": "1.1.0-rc.1", "alpha": "1.2.0-alpha.1"}
    monkeypatch.setattr(npm, "listing", lambda: npm.Listing(list(tags.values()), {}, tags))
    monkeypatch.setattr(wheel, "releases", lambda: wheels)


@pytest.mark.parametrize(
    ("spec", "wheels", "version"),
    [
        ("latest", [], "1.0.0-rc.1"),
        ("latest", ["1.2.0-alpha.1", "1.1.0-rc.1", "1.0.0-rc.1"], "1.0.0-rc.1"),
        ("latest", ["1.3.0-alpha.1"], "1.0.0-rc.1"),
        ("latest", ["0.9.0"], "1.0.0-rc.1"),
        ("latest", ["1.4.0-alpha.1", "1.3.0-rc.1"], "1.3.0-rc.1"),
        ("npm:latest", ["1.3.0"], "1.0.0-rc.1"),
        ("pypi:latest", ["1.2.0-alpha.1", "1.1.0-rc.1"], "1.1.0-rc.1"),
        ("pypi:latest", ["1.1.0-rc.1", "1.0.0"], "1.0.0"),
        ("next", [], "1.1.0-rc.1"),
        ("npm:alpha", [], "1.2.0-alpha.1"),
    ],
)
def test_what_a_tag_gives(monkeypatch, spec, wheels, version):
    list_only(monkeypatch, wheels)
    monkeypatch.setattr(specs, "_install", lambda version, _: version)
    assert install(spec) == version


def test_parsing_a_tag_starts_nothing(monkeypatch):
    monkeypatch.delattr("dsh_conformance.toolchain.tools.Process")
    assert len(specs.parse_dsh(["latest", "next", "npm:banana"])) == 3
    with pytest.raises(UsageError, match="npm:TAG"):
        specs.parse_dsh(["banana"])


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("npm:banana", r"no DSH with the tag 'banana'; it has npm:latest \(1.0.0-rc.1\), npm:next"),
        ("npm:0.9.0", "npm has no DSH 0.9.0; use pypi:0.9.0$"),
        ("pypi:0.1.0-rc.7", "with the dsh command; the nearest .* are 0.9.0, 1.0.0-rc.1$"),
        ("9.9.9", "npm has no DSH 9.9.9; the nearest .* are 1.1.0-rc.1, 1.2.0-alpha.1$"),
    ],
)
def test_advice_names_only_what_is_listed(home, monkeypatch, spec, message):
    list_only(monkeypatch, ["0.9.0"])
    with pytest.raises(UsageError, match=message):
        install(spec)


def test_with_no_wheel_for_the_platform_a_known_version_comes_from_npm(served, monkeypatch):
    served.wheels("0.2.1rc2", platform="plan9_mips")
    served.package(NEWEST)
    dsh = install(NEWEST)
    assert (dsh.version, dsh.source, specs.dsh_spec_of(dsh)) == (NEWEST, "npm", f"npm:{NEWEST}")
    monkeypatch.delattr("dsh_conformance.toolchain.tools.Process")
    assert install(NEWEST) == dsh


@pytest.mark.sweep
def test_a_chosen_registry_is_kept_to(served):
    served.package(NEWEST)
    with pytest.raises(InstallError, match=f"for this machine; use npm:{NEWEST}$"):
        install(f"pypi:{NEWEST}")
    assert install("npm:odd-one").version == NEWEST
    assert specs._registry_of(NEWEST) == "pypi"


@pytest.mark.sweep
def test_a_known_version_that_neither_registry_has_is_not_bad_usage(served):
    served.package("0.1.0")
    with pytest.raises(InstallError, match=r"PyPI has no wheel .*; npm has no .* are 0\.1\.0$"):
        install(NEWEST)


@pytest.mark.parametrize("status", [403, pytest.param(503, marks=pytest.mark.sweep)])
def test_an_index_that_fails_is_not_taken_for_one_with_no_wheel(served, status):
    served.pages[INDEX] = status
    served.package(NEWEST)
    with pytest.raises(InstallError, match=f"could not list DSH's wheels: .*{status}"):
        install("latest")
    with pytest.raises(InstallError, match="could not download the wheel"):
        install(NEWEST)


@pytest.mark.parametrize(
    ("version", "lack"),
    [
        ("1.5.0", r"the version of part that it was released with \(1.5.0 came later\)"),
        pytest.param("2.0.0", r"part@\^1.0.0, which it needs", marks=pytest.mark.sweep),
        pytest.param(None, "part, which it needs", marks=pytest.mark.sweep),
    ],
)
def test_a_missing_dependency_is_named(served, monkeypatch, version, lack):
    monkeypatch.setattr(wheel, "releases", lambda: ["1.0.0"])
    served.package("1.0.0", dependencies={"part": "^1.0.0"})
    if version:
        served.package(version, "part", LATER)
    with pytest.raises(InstallError, match=f"the registry lacks {lack}; use pypi:1.0.0") as caught:
        install("npm:1.0.0")
    assert "minimumReleaseAge" not in str(caught.value)


@pytest.mark.parametrize(
    ("text", "urls"),
    [
        ("", []),
        ("channels: [conda-forge, 'x://a/other']", []),
        ("channels: [defaults, 'x://a/conda-forge/']", ["x://a/conda-forge"]),
        ("channel_alias: x://a/", ["x://a/conda-forge"]),
        ("channel_alias: x://${PLACE}", ["x://there/conda-forge"]),
        ("channel_alias: x://a\ncustom_channels: {conda-forge: 'x://b'}", ["x://b/conda-forge"]),
        ("custom_channels: {other: 'x://b'}", []),
        ("custom_multichannels: {conda-forge: ['x://a/c']}", ["x://a/c"]),
        ("mirrored_channels: {conda-forge: ['x://a/c', 'x://b/c']}", ["x://a/c", "x://b/c"]),
    ],
)
def test_the_ways_to_name_a_mirror(home, monkeypatch, text, urls):
    monkeypatch.setenv("PLACE", "there")
    (home / ".condarc").write_text(text)
    assert [mirror.url for mirror in condarc.mirrors()] == urls


def test_the_named_file_beats_the_home_and_a_variable_beats_both(home, monkeypatch):
    (home / ".condarc").write_text("channel_alias: x://home")
    (home / "named").write_text("channel_alias: x://named")
    monkeypatch.setenv("CONDARC", str(home / "named"))
    assert condarc.mirrors()[0].url == "x://named/conda-forge"
    monkeypatch.setenv("CONDA_CHANNEL_ALIAS", "x://variable")
    assert condarc.mirrors()[0].url == "x://variable/conda-forge"


@pytest.mark.parametrize("text", ["channels: [", "- a list"])
def test_a_broken_condarc_is_named(home, text):
    (home / ".condarc").write_text(text)
    with pytest.raises(InstallError, match=r"\.condarc cannot be read"):
        condarc.mirrors()


def test_node_comes_from_the_first_mirror_that_works(served, home):
    served.channel("/good", "77.1.0")
    mirrors = {"conda-forge": [f"{served.url}/gone", f"{served.url}/good"]}
    (home / ".condarc").write_text(json.dumps({"mirrored_channels": mirrors}))
    assert node.from_conda("77").version == "77.1.0"
    assert (cache.root() / "node/77.1.0/bin/node").read_text() == "mirrored"


def test_a_mirror_that_fails_is_named_without_its_password(served, home):
    url = served.url.replace("://", "://me:hunter2@")
    (home / ".condarc").write_text(f"channel_alias: {url}/t/hunter3")
    with pytest.raises(InstallError, match=r"is set in .*\.condarc") as caught:
        node.from_conda("77")
    assert "hunter" not in str(caught.value)


def test_pixis_mirror_comes_first(served, home):
    import rattler

    served.channel("/pixi", "77.2.0")
    (home / ".condarc").write_text(f"channel_alias: {served.url}/gone")
    (home / ".pixi").mkdir()
    channel = rattler.Channel("conda-forge").base_url
    (home / ".pixi/config.toml").write_text(f'[mirrors]\n"{channel}" = ["{served.url}/pixi"]')
    assert node.from_conda("77").version == "77.2.0"
