"""Parses JavaScript, and follows a name to its declaration. Import it late: few commands need it."""

import re
from collections.abc import Iterator
from functools import lru_cache

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

_LANGUAGE = Language(tree_sitter_javascript.language())


def parse(source: bytes) -> Node:
    """Code with an error in it still gives a tree, in which the rest is as it should be."""
    return Parser(_LANGUAGE).parse(source).root_node


def text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def field(node: Node | None, name: str) -> Node | None:
    return node.child_by_field_name(name) if node else None


def parts(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"] if node else []


def string(node: Node | None) -> str | None:
    """The value of a literal, in any quotes. None for all else, such as a template with `${}`."""
    if node is None or node.type not in ("string", "template_string"):
        return None
    is_fixed = all(part.type != "template_substitution" for part in node.named_children)
    return text(node)[1:-1] if is_fixed else None


def name_of(node: Node | None) -> str:
    """A key, or a name in an import or export, which may be in quotes."""
    return string(node) or text(node)


def descendants(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        yield (node := pending.pop())
        pending += node.named_children


def nodes_at(root: Node, source: bytes, pattern: re.Pattern[bytes]) -> Iterator[Node]:
    """The smallest node around each match. To visit every node would take longer than to parse."""
    for found in pattern.finditer(source):
        if node := root.named_descendant_for_byte_range(*found.span()):
            yield node


def arguments_given_to(name: Node) -> list[Node]:
    """Those of `name(...)` or `x.name(...)`; none if the name is not being called there."""
    callee = name.parent if name.type.endswith("property_identifier") else name
    call = callee.parent if callee else None
    if call is None or call.type != "call_expression" or field(call, "function") != callee:
        return []
    return parts(field(call, "arguments"))


def entries(node: Node | None) -> dict[str, Node]:
    """The values of an object literal, by key."""
    pairs = (part for part in parts(node) if part.type == "pair")
    return {name_of(field(p, "key")): value for p in pairs if (value := field(p, "value"))}


def bound_names(pattern: Node | None) -> Iterator[str]:
    """Those that a declaration or a parameter introduces, however it destructures."""
    if pattern is None:
        return
    if pattern.type in ("identifier", "shorthand_property_identifier_pattern"):
        yield text(pattern)
    elif inner := field(pattern, "value") or field(pattern, "left"):
        yield from bound_names(inner)
    else:
        for part in parts(pattern):
            yield from bound_names(part)


def declarators(statement: Node) -> list[Node]:
    declaration = field(statement, "declaration") or statement
    if declaration.type not in ("lexical_declaration", "variable_declaration"):
        return []
    return parts(declaration)


def declaration_of(name: Node) -> Node | None:
    """The variable's declarator, or the function whose parameter it is."""
    wanted, scope = text(name), name.parent
    while scope and wanted not in _declared_in(scope):
        scope = scope.parent
    return _declared_in(scope)[wanted] if scope else None


@lru_cache(maxsize=256)
def _declared_in(scope: Node) -> dict[str, Node]:
    if scope.type not in ("statement_block", "program"):
        parameters = field(scope, "parameters") or field(scope, "parameter")
        return dict.fromkeys(bound_names(parameters), scope)
    found = (declarator for part in parts(scope) for declarator in declarators(part))
    return {name: each for each in found for name in bound_names(field(each, "name"))}


def imported_names(statement: Node) -> dict[str, str]:
    """For `import` and `export ... from`: each name here, with the name there. `*` is all."""
    names = {}
    for node in descendants(statement):
        if node.type in ("import_specifier", "export_specifier"):
            there = field(node, "name")
            names[name_of(field(node, "alias") or there)] = name_of(there)
        elif node.type in ("namespace_import", "namespace_export"):
            names[name_of(node.children[-1])] = "*"
        elif node.type == "import_clause" and parts(node)[0].type == "identifier":
            names[text(parts(node)[0])] = "default"
    return names


def loaded_at_run_time(root: Node, source: bytes) -> set[str]:
    """The specifiers of `import()` and `require()`."""
    calls = nodes_at(root, source, re.compile(rb"(?:import|require)(?=\s*\()"))
    specifiers = (string(each) for call in calls for each in arguments_given_to(call)[:1])
    return set(filter(None, specifiers))


def first_error(source: bytes) -> int | None:
    """The line on which the code first stops being JavaScript."""
    node = parse(source)
    if not node.has_error:
        return None
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    return node.start_point.row + 1
