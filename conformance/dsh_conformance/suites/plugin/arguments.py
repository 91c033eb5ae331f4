"""Arguments for a tool, made up from its JSON Schema."""

import re
from typing import Any

_MAX_DEPTH = 6
MAX_SETS = 10
TEXT = "sample text"


def argument_sets(schema: dict[str, Any], url: str) -> list[dict[str, Any]]:
    """With the required fields only, with all fields, and with all through each value of an enum."""
    properties, required = schema.get("properties"), schema.get("required")
    if not isinstance(properties, dict):
        made_up = example(schema, "", url)
        return [made_up if isinstance(made_up, dict) else {}]
    whole = {name: example(each, name, url, 1) for name, each in properties.items()}
    needed = required if isinstance(required, list) else []
    sets = [{str(name): whole.get(str(name), TEXT) for name in needed}, whole]
    for name, each in properties.items():
        values = each.get("enum") if isinstance(each, dict) else None
        sets += [whole | {name: value} for value in values] if isinstance(values, list) else []
    return list({repr(sorted(each.items())): each for each in sets}.values())[:MAX_SETS]


def example(schema: Any, name: str, url: str, depth: int = 0) -> Any:
    """A value that fits. Paths name a file of the workspace, and addresses the scripted model."""
    if not isinstance(schema, dict) or depth > _MAX_DEPTH:
        return "sample"
    for key in ("const", "default"):
        if key in schema:
            return schema[key]
    for key in ("enum", "examples"):
        if isinstance(schema.get(key), list) and schema[key]:
            return schema[key][0]
    for key in ("oneOf", "anyOf", "allOf"):
        if isinstance(schema.get(key), list) and schema[key] and "properties" not in schema:
            return example(schema[key][0], name, url, depth + 1)
    kind = schema.get("type", "object" if "properties" in schema else "string")
    match kind[0] if isinstance(kind, list) and kind else kind:
        case "object":
            properties, required = schema.get("properties"), schema.get("required")
            properties = properties if isinstance(properties, dict) else {}
            names = required if isinstance(required, list) and required else properties
            return {str(n): example(properties.get(str(n)), str(n), url, depth + 1) for n in names}
        case "array":
            return [example(schema.get("items"), name, url, depth + 1)] * _within(
                schema, "minItems", "maxItems", 1
            )
        case "integer" | "number":
            return _within(schema, "minimum", "maximum", 1)
        case "boolean":
            return False
        case "null":
            return None
    text = _text(f"{name} {schema.get('format', '')}", url)
    length = _within(schema, "minLength", "maxLength", len(text))
    return text.ljust(length, "x")[:length]


def _within(schema: dict[str, Any], lowest: str, highest: str, wish: int) -> int:
    """The number nearest to ``wish`` that these two keys of the schema allow."""
    low, high = schema.get(lowest), schema.get(highest)
    wish = max(wish, int(low)) if isinstance(low, int | float) else wish
    return min(wish, int(high) if isinstance(high, int | float) else 10_000)


def _text(hint: str, url: str) -> str:
    guesses = {
        r"ur[li]": url,
        r"dir|folder|cwd": ".",
        r"path|file": "README.md",
        r"date-time": "2026-01-02T03:04:05Z",
        r"\bdate\b": "2026-01-02",
    }
    return next((text for words, text in guesses.items() if re.search(words, hint, re.I)), TEXT)
