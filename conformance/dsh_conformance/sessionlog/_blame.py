"""Finds the name that an event gives its author, without quoting any conversation."""

import re

from dsh_conformance.sessionlog._formats import (
    HOST_NAMESPACES,
    HOST_SOURCES,
    HOST_TYPES,
    MESSAGE_LISTS,
)
from dsh_conformance.sessionlog._model import Event
from dsh_conformance.sessionlog._shapes import message_of
from dsh_conformance.sessionlog._values import as_name, fields, items

_NAMESPACE = re.compile(r"(?:plugin:)?((?:@[^/]+/)?[^/:]+)")


def foreign_name(event: Event) -> str | None:
    """The one name in the event's type or sources that is not the host's own."""
    kind = event["type"]
    if kind not in HOST_TYPES:
        found = _NAMESPACE.match(as_name(kind) or "")
        return found[1] if found and found[1] not in HOST_NAMESPACES else None
    messages = [message_of(event)]
    if kind in MESSAGE_LISTS:
        messages = list(map(fields, items(fields(event["data"]).get(MESSAGE_LISTS[kind]))))
    sources = (fields(message.get("source")) for message in messages)
    names = {as_name(source.get("plugin", source.get("kind"))) for source in sources}
    # Of several authors, any may have written the faulty message.
    name = names.pop() if len(names) == 1 else None
    if name is None or name in HOST_SOURCES:
        return None
    name = name.removeprefix("plugin:")
    return None if name.startswith("@deepseek-ai/") else name
