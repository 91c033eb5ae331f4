"""Reads the outline of one file of a host: what it exports, loads, dispatches and documents."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from dsh_conformance.toolchain import javascript as js
from dsh_conformance.toolchain.outlines import Outline

_EVENT_NAME = re.compile(r"[a-z][\w-]*(?:/[\w-]+)+")
_DISPATCHERS = re.compile(rb"(?:emit|parallel|serial|bail|waterfall|dispatch)(?:[A-Z]\w*)?(?=\()")
_COMMONJS = re.compile(rb"exports(?=\s*=|\.\w+\s*=)")
_MEMBER = re.compile(
    r"(?:(?:readonly|async|abstract|static|declare|get|set) |[*\s]|@\w+(?:\(.*?\))?)*([\w$]+)"
)
_LEADING_ARGUMENTS = 3
"""An event's name may follow a context and a receiver. What comes after it is its payload."""


def read(source: bytes) -> Outline:
    root, outline = js.parse(source), Outline()
    constants: dict[str, Node] = {}
    for statement in js.parts(root):
        for declarator in js.declarators(statement):
            if value := js.field(declarator, "value"):
                constants[js.text(js.field(declarator, "name"))] = value
        if statement.type in ("import_statement", "export_statement"):
            _add_statement(outline, statement)
    if not outline.exports and not outline.passes_on:
        outline.exports = {name: name for name in _commonjs_exports(root, source)}
    outline.loads |= js.loaded_at_run_time(root, source)
    outline.constants = {
        name + key: event
        for name, value in constants.items()
        for key, event in _event_names_in(value)
    }
    outline.dispatches = _Dispatches(root, source).find()
    outline.documented = dict(_documented(constants))
    return outline


def _add_statement(outline: Outline, statement: Node) -> None:
    specifier = js.string(js.field(statement, "source"))
    declaration = js.field(statement, "declaration")
    is_export = statement.type == "export_statement"
    if specifier is not None:
        outline.loads.add(specifier)
        names = js.imported_names(statement)
        # A name that is only passed on is not in this file's scope, so it gets one that cannot be.
        prefix = "export " if is_export else ""
        outline.imports |= {prefix + here: (specifier, there) for here, there in names.items()}
        if is_export:
            outline.exports |= {name: prefix + name for name in names}
        if any(child.type == "*" for child in statement.children):
            outline.passes_on.append(specifier)
    elif any(child.type == "default" for child in statement.children):
        outline.exports["default"] = "default"
    elif declaration:
        for each in js.declarators(statement) or [declaration]:
            outline.exports |= {name: name for name in js.bound_names(js.field(each, "name"))}
    else:
        outline.exports |= js.imported_names(statement)


def _commonjs_exports(root: Node, source: bytes) -> Iterator[str]:
    for node in js.nodes_at(root, source, _COMMONJS):
        target = node.parent if node.type == "property_identifier" else node
        if target and target.parent and js.text(target) in ("exports", "module.exports"):
            yield "default"
            if member := js.field(target.parent, "property"):
                yield js.text(member)
            elif (value := js.field(target.parent, "right")) and value.type == "object":
                for part in js.parts(value):
                    if part.type != "spread_element":
                        yield js.name_of(js.field(part, "key") or js.field(part, "name") or part)


def _event_names_in(value: Node) -> Iterator[tuple[str, str]]:
    """Of a constant itself, with the key '', or of its members, with keys such as '.changed'."""
    members = {f".{key}": each for key, each in js.entries(_unfrozen(value)).items()}
    for key, each in {"": value, **members}.items():
        if _EVENT_NAME.fullmatch(name := js.string(each) or ""):
            yield key, name


def _unfrozen(value: Node) -> Node:
    is_frozen = js.text(js.field(value, "function")) == "Object.freeze"
    return next(iter(js.parts(js.field(value, "arguments"))), value) if is_frozen else value


class _Dispatches:
    """Follows the first arguments of each dispatching call back to the names that they hold."""

    def __init__(self, root: Node, source: bytes) -> None:
        self._root, self._source = root, source
        self._calls = list(js.nodes_at(root, source, _DISPATCHERS))
        self._followed: set[int] = set()

    def find(self) -> set[str]:
        found: set[str] = set()
        while self._calls:
            for argument in js.arguments_given_to(self._calls.pop())[:_LEADING_ARGUMENTS]:
                found.update(self._names(argument))
        return found

    def _names(self, node: Node | None) -> Iterator[str]:
        """Events, and constants that are declared at the top of this file or in another."""
        if node is None or node.id in self._followed:
            return
        self._followed.add(node.id)
        if _EVENT_NAME.fullmatch(name := js.string(node) or ""):
            yield name
        elif node.type in ("array", "parenthesized_expression", "spread_element"):
            for part in js.parts(node)[:_LEADING_ARGUMENTS]:
                yield from self._names(part)
        elif node.type == "ternary_expression":
            yield from self._names(js.field(node, "consequence"))
            yield from self._names(js.field(node, "alternative"))
        elif node.type == "member_expression" and re.fullmatch(r"[\w$.]+", js.text(node)):
            yield js.text(node)
        elif node.type == "identifier":
            declaration = js.declaration_of(node)
            if declaration is None:
                yield js.text(node)
            elif declaration.type == "variable_declarator":
                yield from self._names(js.field(declaration, "value"))
            else:
                self._follow_callers_of(declaration)

    def _follow_callers_of(self, function: Node) -> None:
        """A function that passes its parameter on dispatches what it is given."""
        name = js.field(function, "name") or js.field(function.parent, "name")
        if name and name.id not in self._followed:
            self._followed.add(name.id)
            pattern = re.compile(re.escape(name.text or b"") + rb"(?=\()")
            nodes = js.nodes_at(self._root, self._source, pattern)
            self._calls += (node for node in nodes if node.text == name.text)


def _documented(constants: dict[str, Node]) -> Iterator[tuple[str, set[str]]]:
    """The catalogue that the host shows to the model lists the public members, as TypeScript."""
    for service in map(js.entries, js.parts(constants.get("SERVICE_API"))):
        methods = map(js.entries, js.parts(service.get("methods")))
        signatures = [js.string(method.get("signature")) or "" for method in methods]
        yield js.name_of(service.get("key")), _members(signatures)
    for type_ in map(js.entries, js.parts(constants.get("TYPE_API"))):
        head, *lines = (js.string(type_.get("declaration")) or "").split("\\n")
        if " class " in head:
            yield js.name_of(type_.get("name")), _members(lines)


def _members(signatures: list[str]) -> set[str]:
    return {found[1] for each in signatures if (found := _MEMBER.match(each))}
