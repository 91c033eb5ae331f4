"""Names an event and its likely author, without quoting anything that could be conversation."""

import re

from dsh_conformance.sessionlog._formats import KNOWN_TYPES, MESSAGE_LISTS
from dsh_conformance.sessionlog._model import Event
from dsh_conformance.sessionlog._shapes import message_of
from dsh_conformance.sessionlog._values import fields, items

_NAME = re.compile(r"[\w@][\w@./:-]{0,79}", re.ASCII)
_NAMESPACE = re.compile(r"(?:plugin:)?((?:@[^/]+/)?[^/:]+)")
_HOST_TYPES = frozenset().union(*KNOWN_TYPES.values())
_HOST_NAMESPACES = {kind.partition("/")[0] for kind in _HOST_TYPES}
_HOST_SOURCES = ("user", "model", "tool", "system-prompt", "plugin")


def as_name(value: object) -> str | None:
    return value if isinstance(value, str) and _NAME.fullmatch(value) else None


def likely_plugin(event: Event) -> str | None:
    kind = event["type"]
    if kind not in _HOST_TYPES:
        found = _NAMESPACE.match(as_name(kind) or "")
        return found[1] if found and found[1] not in _HOST_NAMESPACES else None
    listed = items(fields(event["data"]).get(MESSAGE_LISTS.get(kind, "")))
    for message in (message_of(event), *map(fields, listed)):
        source = fields(message.get("source"))
        name = as_name(source.get("plugin", source.get("kind")))
        if name and name not in _HOST_SOURCES:
            return name.removeprefix("plugin:")
    return None
