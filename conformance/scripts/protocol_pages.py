"""The protocol's declaration as TypeScript types, as Python names and as a reference page."""

import inspect
import json
import re
from typing import Any

import msgspec
from msgspec import inspect as types

from dsh_conformance.protocol import actions, launch, records

NOTICE = "Generated from conformance/dsh_conformance/protocol by: nox -s docs"
_PLAIN = {
    types.StrType: "string",
    types.IntType: "number",
    types.FloatType: "number",
    types.BoolType: "boolean",
    types.NoneType: "null",
    types.AnyType: "any",
}


def _structs(module: object) -> list[Any]:
    classes = (each for each in vars(module).values() if isinstance(each, type))
    own = (each for each in classes if each.__module__.startswith("dsh_conformance"))
    return [
        c
        for c in own
        if issubclass(c, msgspec.Struct) and c is not actions.Action and c.__name__[0] != "_"
    ]


def _actions() -> list[Any]:
    return [each for each in _structs(actions) if issubclass(each, actions.Action)]


def _spelled(described: types.Type) -> str:
    match described:
        case types.ListType():
            return f"{_spelled(described.item_type)}[]"
        case types.DictType():
            return f"Record<string, {_spelled(described.value_type)}>"
        case types.UnionType():
            return " | ".join(map(_spelled, described.types))
        case types.LiteralType():
            return " | ".join(f"'{value}'" for value in described.values)
        case types.StructType():
            return described.cls.__name__
    return _PLAIN[type(described)]


def _type(annotation: Any) -> str:
    return _spelled(types.type_info(annotation))


def _struct_fields(struct: Any) -> list[str]:
    """A field that has its default is left out, so it is never null."""
    return [
        f"{field.encode_name}: {_type(field.type)}"
        if field.required
        else f"{field.encode_name}?: {_type(field.type).removesuffix(' | null')}"
        for field in msgspec.structs.fields(struct)
    ]


def _record_fields(fields: dict[str, type]) -> list[str]:
    return [f"{name}?: {_type(annotation)}" for name, annotation in fields.items()]


def _object(fields: list[str]) -> str:
    return f"{{ {'; '.join(fields)} }}" if fields else "{}"


def typescript() -> str:
    lines = [f"// {NOTICE}", ""]
    for struct in (*_structs(launch), *_structs(actions)):
        lines.append(f"export type {struct.__name__} = {_object(_struct_fields(struct))}")
    lines += ["", "export interface Actions {"]
    for action in _actions():
        reply = _type(action.reply_type()).replace("null", "void | null")
        lines.append(f"  {action.__name__}(args: {action.__name__}): {reply} | Promise<{reply}>")
    lines += ["}", "", f"type Common = {_object(_record_fields(records.COMMON_FIELDS))}"]
    lines += ["", "export interface Records {"]
    for name, kind in records.KINDS.items():
        key = f"[kind: `{name}${{string}}`]" if records.is_prefix(name) else f"'{name}'"
        own = f" & {_object(_record_fields(kind.fields))}" if kind.fields else ""
        lines.append(f"  {key}: Common{own}")
    return "\n".join([*lines, "}", ""])


def python_names() -> str:
    prefixes = {re.sub("/.*", "/", name) for name in records.KINDS}
    events = (records.EVENT + name for name in records.SESSION_EVENTS)
    names = [f"    {json.dumps(name)}," for name in sorted({*records.KINDS, *prefixes, *events})]
    head = [f'"""{NOTICE}"""', "", "from typing import Literal", "", "Kind = Literal["]
    return "\n".join([*head, *names, "]", ""])


def _cell(parts: list[str]) -> str:
    return ", ".join(f"`{part}`" for part in parts).replace("|", "\\|")


def page() -> str:
    lines = [
        "# Records and actions",
        "",
        f"<!-- {NOTICE} -->",
        "",
        "## Records",
        "",
        "A [trace](reports.md#traces) is a list of these. A field is absent where it has no value.",
        "Any record may also have `session` and `call` (labels), `plugin` (a package's name), `at` (a",
        "file and line in the plugin) and `error`. Asking a trace for another kind or field is an error.",
        "",
        "| Kind | Meaning | Fields |",
        "|---|---|---|",
    ]
    for name, kind in records.KINDS.items():
        fields = [field.replace("?", "") for field in _record_fields(kind.fields)]
        lines.append(f"| `{name}` | {kind.meaning} | {_cell(fields)} |")
    lines += [
        "",
        "## Actions",
        "",
        "What a scenario can ask of the probe. They may change in any release.",
    ]
    lines += ["", "| Action | Does | Arguments | Reply |", "|---|---|---|---|"]
    for action in _actions():
        reply = [] if action.reply_type() is type(None) else [_type(action.reply_type())]
        described = (inspect.getdoc(action), _cell(_struct_fields(action)), _cell(reply))
        lines.append(f"| `{action.__name__}` | {' | '.join(map(str, described))} |")
    return "\n".join([*lines, ""])
