"""What a host's files say of its page: modules, exports, services and slots. No browser is needed."""

import re
from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node

from dsh_conformance.toolchain import javascript as js
from dsh_conformance.toolchain import sources
from dsh_conformance.toolchain.cell import Dsh

_EXPORT = re.compile(rb"\bexports\.([\w$]+) ?= ")
_SERVICE = re.compile(rb"""(?:super\([\w.]+, ?|\.provide\()["']([\w.]+)["']""")
_IN_THE_TABLE = re.compile(rb"""["']react/jsx-runtime["'](?= ?:)""")
_SLOT_CATALOGUE = re.compile(rb"CLIENT_SLOT_API(?= ?= ?\[)")


class ClientCode:
    def __init__(self, dsh: Dsh) -> None:
        self.exports: dict[str, set[str]] = {}
        """Of each module that a client can require."""
        self.services: set[str] = set()
        self.slots: dict[str, set[str]] = {}
        """The kind and the scope of each."""
        for name, directory in sources.package_directories(dsh).items():
            manifest = sources.manifest_of(directory)
            file = directory / dict(sources.entry_points(manifest)).get("./client", "")
            if "client" in manifest.get("dsh", {}) and file.is_file():
                self._read_plugin(name, file.read_bytes())
            elif name.endswith("-frontend"):
                self._read_the_shell(directory)

    def _read_plugin(self, name: str, source: bytes) -> None:
        self.exports[name] = set(map(bytes.decode, _EXPORT.findall(source)))
        self.services.update(map(bytes.decode, _SERVICE.findall(source)))
        for catalogue in _nodes(source, _SLOT_CATALOGUE):
            for slot in map(js.entries, js.parts(js.field(catalogue.parent, "value"))):
                traits = (f"{trait} {js.string(slot.get(trait))}" for trait in ("kind", "scope"))
                self.slots[str(js.string(slot.get("key")))] = set(traits)

    def _read_the_shell(self, directory: Path) -> None:
        """Its bundle has a table of modules, each of them an object that the bundler has made."""
        for file in directory.glob("dist/assets/index-*.js"):
            for key in _nodes(file.read_bytes(), _IN_THE_TABLE):
                table = key.parent.parent if key.parent else None
                for module, variable in js.entries(table).items():
                    self.exports[module] = _keys_of(js.field(js.declaration_of(variable), "value"))


def _nodes(source: bytes, pattern: re.Pattern[bytes]) -> Iterator[Node]:
    """Only a file that has the pattern is parsed."""
    return js.nodes_at(js.parse(source), source, pattern) if pattern.search(source) else iter(())


def _keys_of(value: Node | None) -> set[str]:
    """Of the first object literal in an expression such as `freeze(defineProperty({...}))`."""
    while value and value.type == "call_expression":
        value = next(iter(js.parts(js.field(value, "arguments"))), None)
    members = js.parts(value) if value and value.type == "object" else []
    keys = (js.field(each, "key") or js.field(each, "name") or each for each in members)
    return set(map(js.name_of, keys)) - {"__proto__", "default"}
