"""The names that a plugin's code mentions. It is read and not run, so all of it counts."""

import json
import re
import tarfile
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from tree_sitter import Node

from dsh_conformance.toolchain import javascript as js
from dsh_conformance.toolchain.sources import entry_points

_TYPESCRIPT = re.compile(r"(?<!\.d)\.[cm]?tsx?$")
_TESTS = re.compile(r"(tests?|__tests__)/.*|.*\.(test|spec)\.\w+")
_WORD = re.compile(r"[\w$@][\w$@/-]*")
_CONTEXT = re.compile(r"(ctx|context)$", re.IGNORECASE)


@dataclass
class Uses:
    imports: dict[str, set[str]] = field(default_factory=dict)
    """The names that it takes from each specifier. With `*` among them it may take any."""
    strings: set[str] = field(default_factory=set)
    """Literals, keys of `inject`, and the words of its patches."""
    patched: set[str] = field(default_factory=set)
    """The words of its patches alone."""
    reads: dict[str, set[str]] = field(default_factory=dict)
    """Each property, with the objects that it is read from: `ctx`, a service's name or another."""
    files: int = 0
    """How many files of code were read."""

    def read(self, name: str, owner: str) -> None:
        self.reads.setdefault(name, set()).add("ctx" if _CONTEXT.search(owner) else owner)

    def has_service(self, name: str) -> bool:
        """A context may go by any name, but a service must be injected before it is read."""
        owners = self.reads.get(name, set())
        return "ctx" in owners or (bool(owners) and name in self.strings)


def uses_of(tarball: Path) -> Uses:
    """The tarball must have passed ``read_tarball``, which limits its size."""
    uses, typescript, runs_typescript = Uses(), [], False
    with tarfile.open(tarball, "r|*") as archive:
        for member in archive:
            name = "/".join(PurePosixPath(member.name).parts[1:])
            content = archive.extractfile(member) if member.isfile() else None
            if content is None or _TESTS.fullmatch(name):
                continue
            if name.endswith((".js", ".mjs", ".cjs")):
                _add_code(uses, content.read())
            elif _TYPESCRIPT.search(name):
                typescript.append(content.read())
            elif name == "package.json":
                entries = entry_points(
                    json.loads(content.read().decode(errors="replace").lstrip("\ufeff"))
                )
                runs_typescript = any(
                    _TYPESCRIPT.search(f) for path, f in entries if "*" not in path
                )
            elif name.endswith((".yml", ".yaml")):
                text = re.sub(r"(^|\s)#.*", "", content.read().decode(errors="replace"))
                uses.patched.update(_WORD.findall(text))
    # Usually it is only the source of the JavaScript, which can be read more exactly.
    for source in typescript if runs_typescript or not uses.files else ():
        _add_code(uses, source)
    uses.strings |= uses.patched
    return uses


def _add_code(uses: Uses, source: bytes) -> None:
    root = js.parse(source)
    uses.files += 1
    for specifier in js.loaded_at_run_time(root, source):
        uses.imports.setdefault(specifier, set()).add("*")
    for node in js.descendants(root):
        _add_node(uses, node)
    if root.has_error:  # TypeScript, perhaps; better too many names than too few
        words = set(_WORD.findall(source.decode(errors="replace")))
        uses.strings |= words
        for word in words:
            uses.read(word, "")
            if word.startswith("@"):
                uses.imports.setdefault(word, set()).add("*")


def _add_node(uses: Uses, node: Node) -> None:
    if (literal := js.string(node)) is not None:
        uses.strings.add(literal)
    elif read := _property_read_by(node):
        uses.read(read, _owner(js.field(node, "object")))
    elif service := _service_got_by(node):
        uses.read(service, "ctx")
    elif node.type == "object_pattern":
        for part in js.parts(node):
            key = js.field(part, "key") or js.field(part, "left") or part
            uses.read(js.name_of(key), _owner(js.field(node.parent, "value")))
    elif node.type == "object" and _is_inject(node):
        uses.strings.update(js.entries(node))
    elif specifier := js.string(js.field(node, "source")):
        uses.imports.setdefault(specifier, set()).update(js.imported_names(node).values())


def _property_read_by(node: Node | None) -> str | None:
    if node and node.type == "member_expression":
        return js.text(js.field(node, "property"))
    return js.string(js.field(node, "index"))


def _service_got_by(node: Node | None) -> str | None:
    """As in `ctx.get("name")`."""
    if _property_read_by(js.field(node, "function")) != "get":
        return None
    return js.string(_value_of(next(iter(js.parts(js.field(node, "arguments"))), None)))


def _owner(node: Node | None) -> str:
    """The last name in an expression, or in the one that a variable was set to."""
    value = _value_of(node)
    variable = js.text(node) if node and node.type == "identifier" else ""
    return _property_read_by(value) or _service_got_by(value) or variable


def _value_of(node: Node | None) -> Node | None:
    declaration = js.declaration_of(node) if node and node.type == "identifier" else None
    name = js.field(declaration, "name")
    return js.field(declaration, "value") if name and name.type == "identifier" else node


def _is_inject(value: Node) -> bool:
    keys = (js.field(value.parent, each) for each in ("name", "key", "property", "left"))
    return any(js.text(key).endswith("inject") for key in keys)
