"""Exports, events and public members, as they are read from a host's files."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from dsh_conformance.toolchain import sources, syntax
from dsh_conformance.toolchain.syntax import HostCode
from dsh_conformance.versions import known
from support.command import NEWEST
from support.hosts import real_cell


@pytest.fixture
def code_of(tmp_path, monkeypatch):
    monkeypatch.setenv("DSH_CONFORMANCE_CACHE", str(tmp_path / "cache"))

    def write(index, others=None):
        for name, text in {"index.js": index, **(others or {})}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        return HostCode({"host": tmp_path / "index.js"})

    return write


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("let a,b;export{a as x,b as 'y z'};export default 1", {"x", "y z", "default"}),
        ("export const a = 1, { b, c: d, e = f, ...g } = h, [i] = j", set("abdegi")),
        ("export async function* a() {}\nexport class B {}", {"a", "B"}),
        ("\ufeffexport * as all from 'x'; export { default as a, b } from 'x'", {"all", "a", "b"}),
        ("/*\nexport const a = 1 */ const b = `\nexport const c = 1`; export { /* d */ }", set()),
        ("exports.a = 1; module.exports.b = 2; other.exports.c = 3", {"default", "a", "b"}),
        ("module.exports = { a, b: c }", {"default", "a", "b"}),
    ],
)
def test_exports(code_of, source, names):
    assert code_of(source).exports("host") == names


def test_exports_that_are_passed_on_in_a_circle(code_of):
    others = {"sub/a.js": "export * from '../index.js'; export let a; export default 1"}
    assert code_of("export * from './sub/a.js'; export let b", others).exports("host") == {"a", "b"}


@pytest.mark.parametrize(
    "source",
    [
        "ctx.emit('a/b', 1)",
        "ctx.waterfall(scope(this, f(x)), /* why */ `a/b`)",
        "const NAME = 'a/b'; function f() { ctx.parallel(NAME) }",
        "const E = Object.freeze({ one: 'a/b', two: 'a/c' }); ctx.emit(E.one)",
        "function f(){const n=[c,'a/b'];e.dispatch('emit',n)}function g(){const n=['a/c']}",
        "class S { tell(name) { this.ctx.emit(name) } set() { this.tell('a/b') } }",
        "import { X as Y } from './chunks/names.js'; ctx.emit(Y)",
        "import * as names from './chunks/all.js'; ctx.emit(names.X)",
        "await import('./chunks/late.js')",
    ],
)
def test_events(code_of, source):
    others = {
        "chunks/names.js": "const n = 'a/b', m = 'a/c'; export { n as X, m as Y }",
        "chunks/all.js": "export * from './names.js'",
        "chunks/late.js": "ctx.emit('a/b')",
        "never-loaded.js": "ctx.emit('a/d')",
    }
    assert code_of(source, others).events() == {"a/b"}


def test_what_only_looks_like_an_event(code_of):
    source = """// ctx.emit("a/b")
        const help = 'ctx.emit("a/c")'
        ctx.on("a/d", f); serialize("text/plain"); ctx.emit(`a/${e}`, { type: "a/f" })"""
    assert code_of(source).events() == set()


def test_a_file_is_parsed_again_only_if_it_has_changed(code_of, tmp_path):
    assert code_of("export let a").exports("host") == {"a"}
    assert code_of("export let b").exports("host") == {"b"}
    program = """import sys; from dsh_conformance.toolchain.syntax import HostCode
print(HostCode({"host": "index.js"}).exports("host"), "tree_sitter" in sys.modules)"""
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert printed == "{'b'} False\n"


@pytest.mark.parametrize(
    "version",
    [NEWEST, *(pytest.param(v, marks=pytest.mark.sweep) for v in known().dsh if v != NEWEST)],
)
def test_every_event_in_the_hosts_own_catalogue_is_found(version):
    dsh = real_cell(version).dsh
    package = sources.package_directories(dsh)["@deepseek-ai/dsh-tool-cordis"]
    text = "".join(map(Path.read_text, package.glob("lib/**/*.js")))
    declared = set(re.findall(r"""name: ["']([\w/-]+)["'],\s+mode:""", text))
    assert len(declared) > 50
    assert declared <= syntax.dispatched_events(dsh)


@pytest.mark.sweep
@pytest.mark.parametrize("version", known().dsh)
def test_the_exports_read_from_files_are_those_that_node_imports(bed, version):
    modules = sources.modules(real_cell(version).dsh)
    programs = re.compile(r"bin|cli|worker|runner|main|process|child")  # to import one would run it
    urls = {name: p.as_uri() for name, p in modules.items() if not programs.search(p.name)}
    (bed.home.workspace / "urls.json").write_text(json.dumps(urls))
    program = """const found = {}
        for (const [name, url] of Object.entries(require('./urls.json')))
            found[name] = import(url).then(Object.keys, () => null)
        Promise.all(Object.entries(found).map(async ([name, keys]) => [name, await keys]))
            .then((all) => process.stdout.write(JSON.stringify(all), () => process.exit()))"""
    process = bed.launcher.spawn([bed.cell.node.binary, "--eval", program])
    assert process.wait(120)
    imported = {name: set(keys) for name, keys in json.loads(process.stdout) if keys is not None}
    assert len(imported) > 0.9 * len(modules)
    code = HostCode(modules)
    assert {name: code.exports(name) for name in imported} == imported
