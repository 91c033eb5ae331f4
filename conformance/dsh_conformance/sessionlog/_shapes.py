"""The rules that one event keeps or breaks by itself."""

from collections.abc import Callable
from typing import Any

from dsh_conformance.sessionlog._formats import MESSAGE_LISTS, ROLES
from dsh_conformance.sessionlog._growth import Growth
from dsh_conformance.sessionlog._model import Event, InvalidLogError
from dsh_conformance.sessionlog._values import ABSENT, fields, is_count, is_text, items, need

EventCheck = Callable[[Event], None]

_TOOL_CHANGES = ("tool-addition", "tool-removal")
_RESERVED_BLOCKS = ("tool-result", *_TOOL_CHANGES)
_BLOCK_FIELDS: dict[str, dict[str, type]] = {
    "text": {"text": str},
    "reasoning": {"text": str},
    "image": {"attachment": dict},
    "tool-call": {"id": str, "name": str, "arguments": str},
    "tool-result": {"toolCallId": str, "content": list},
}
_BARE_REASONS = ("completed", "blocked", "max-tokens", "interrupted", "disposed")


def message_of(event: Event) -> dict[str, Any]:
    data = fields(event["data"])
    return data if event["type"] == "user/message" else fields(data.get("message"))


def _has_route(value: dict[str, Any]) -> bool:
    return is_text(value.get("provider")) and is_text(value.get("model"))


def _check_blocks(blocks: object, forbidden: tuple[str, ...] = _RESERVED_BLOCKS) -> None:
    for block in items(blocks):
        if type(block) is dict and block.get("type") in forbidden:
            raise InvalidLogError("content", f"a {block['type']} block is not allowed here")


def _check_own_source(message: dict[str, Any]) -> None:
    kind = fields(message.get("source")).get("kind")
    need(is_text(kind), "message-source", "the message has no source kind")
    need(kind != "plugin", "message-source", "format 4 refuses the source kind `plugin`")


class Shapes:
    def __init__(self, format: int, growth: Growth) -> None:
        self._format = format
        self._growth = growth

    def checks(self, kind: str) -> list[EventCheck]:
        by_type: dict[str, EventCheck] = {
            "system/message": self._system,
            "developer/message": self._developer,
            "assistant/message": self._assistant,
            "tool/call": self._tool_call,
            "tool/result": self._tool_result,
            "request/header": self._request_header,
        }
        if self._format == 0:
            by_type["turn/end"] = self._turn_end
        else:
            by_type["assistant/attempt"] = self._stream
        if self._format == 4:
            by_type |= dict.fromkeys(MESSAGE_LISTS, self._message_list)
            carriers = ("compaction/summary", "tool/ptc-dispatch", "team/message/queued")
            by_type |= dict.fromkeys(carriers, self._carried_content)
        checks: list[EventCheck] = [self._message] if kind in ROLES else []
        return [*checks, by_type[kind]] if kind in by_type else checks

    def _message(self, event: Event) -> None:
        kind, message = event["type"], message_of(event)
        role = "user" if kind == "tool/result" and self._format < 4 else ROLES[kind]
        # The hosts of format 0 give a user message of an earlier release both of these.
        if self._format or kind != "user/message" or message.keys() & {"id", "role", "message"}:
            need(is_text(message.get("id")), "message-id", "the message has no id")
            if message.get("role") != role:
                raise InvalidLogError("message-role", f"the message's role is not `{role}`")
        content = message.get("content")
        need(type(content) is list, "content", "the message's content is not a list")
        if self._format == 4:
            _check_own_source(message)
            _check_blocks(content, ("tool-result",) if role == "developer" else _RESERVED_BLOCKS)
        else:
            source = fields(message.get("source"))
            need(is_text(source.get("kind")), "message-source", "the message has no source kind")

    def _message_list(self, event: Event) -> None:
        if type(event["data"]) is not dict:
            return
        messages = event["data"].get(MESSAGE_LISTS[event["type"]])
        need(type(messages) is list, "data", "the event has no list of messages")
        for message in map(fields, items(messages)):
            _check_own_source(message)
            need(message.get("role") != "developer", "message-role", "the role is `developer`")
            _check_blocks(message.get("content"))

    def _system(self, event: Event) -> None:
        data, message = event["data"], message_of(event)
        source = message["source"]
        is_placed = all(is_count(data.get(name)) and data[name] for name in ("turn", "step"))
        need(is_placed, "step", "the message names no turn and step")
        if self._format == 4:
            is_prompt = source["kind"] == "system-prompt"
            need(is_prompt, "message-source", "the source kind is not `system-prompt`")
        else:
            is_plugin = source["kind"] == "plugin" and is_text(source.get("plugin"))
            need(is_plugin, "message-source", "the source is not of kind `plugin`, with a name")
            is_exact = len(data) == 3 and len(message) == 4
            is_exact &= len(source) == 2 or "form" in source
            need(is_exact, "data", "the system message has an unknown field")
        for block in map(fields, message["content"]):
            kind = block.get("type")
            is_valid = is_text(kind)
            if is_text(kind) and (due := _BLOCK_FIELDS.get(kind)):
                is_valid = all(type(block.get(name)) is form for name, form in due.items())
                is_valid &= self._format == 4 or block.keys() <= {"type", "isError", *due}
            need(is_valid, "content", "a block of the system message is malformed")

    def _developer(self, event: Event) -> None:
        blocks = map(fields, message_of(event)["content"])
        changes = [block for block in blocks if block.get("type") in _TOOL_CHANGES]
        additions = [block for block in changes if block["type"] == "tool-addition"]
        is_valid = all(is_text(block.get("toolName")) for block in changes)
        is_valid &= not any("tool" in block for block in additions)
        need(is_valid, "content", "a tool change has no toolName, or defines its tool inline")
        cited = event["data"].get("headerSeq", ABSENT)
        is_due = is_count(cited) if additions else cited is ABSENT
        need(is_due, "tool-change", "headerSeq belongs with tool additions, and only with them")

    def _assistant(self, event: Event) -> None:
        source = event["data"]["message"]["source"]
        is_model = source["kind"] == "model" and _has_route(source)
        need(is_model, "message-source", "the source is not a provider's model")
        need(None not in event["data"]["message"]["content"], "content", "a block is null")
        if self._format:
            self._stream(event)

    def _stream(self, event: Event) -> None:
        data = fields(event["data"])
        is_placed = is_count(data.get("turn")) and is_count(data.get("step"))
        need(is_placed, "step", "the answer names no turn and step")
        need(type(data.get("stream")) is list, "data", "the answer has no stream")
        if self._format == 4:
            for entry in data["stream"]:
                if type(entry) is dict and entry.get("type") == "chunk":
                    chunk = fields(entry.get("chunk"))
                    if (kind := chunk.get("type")) == "block-start":
                        _check_blocks([{"type": chunk.get("blockType")}])
                    elif kind == "block-end":
                        _check_blocks([chunk.get("block")])

    def _tool_call(self, event: Event) -> None:
        need(event["data"] is not None, "data", "the event's data is null")

    def _tool_result(self, event: Event) -> None:
        data = event["data"]
        result = message = data["message"]
        call = message["source"].get("callId")
        is_tool = message["source"]["kind"] == "tool" and is_text(call)
        need(is_tool, "message-source", "the source is not a tool call")
        if self._format == 4:
            need(type(result.get("isError", False)) is bool, "data", "isError is not a boolean")
        else:
            result = fields(message["content"][0]) if len(message["content"]) == 1 else {}
            is_wrapped = result.get("type") == "tool-result" and type(result.get("content")) is list
            need(is_wrapped, "content", "the content is not one tool-result block")
        need(result.get("toolCallId") == call, "tool-call", "the result names two different calls")
        if self._format and "error" in data:
            need(result.get("isError") is True, "data", "the result has an error but no isError")

    def _request_header(self, event: Event) -> None:
        rule, data = "request-header", fields(event["data"])
        header = fields(data.get("header"))
        config, defaults = fields(header.get("config")), header.get("adapterDefaults", {})
        need(_has_route(config), rule, "the request names no provider and model")
        need(is_text(config.get("reasoningEffort", "any")), rule, "reasoningEffort is not valid")
        is_valid = type(defaults) is dict and defaults.keys() <= config.keys()
        is_valid = is_valid and all(marker is True for marker in defaults.values())
        need(is_valid, rule, "adapterDefaults is not valid")
        for name in sorted(defaults.keys() - {"reasoningEffort", "maxTokens"}):
            need(name not in ("provider", "model"), rule, "adapterDefaults is not valid")
            self._growth.admit("the adapter default", name, rule, "adapterDefaults is not valid")
        need(data.get("reason") != "fallback", rule, "the reason `fallback` is retired")
        if self._format:
            need("system" not in header, rule, "the system prompt belongs in a system/message")
            is_empty = header.get("tools") == [] or header.get("adapterDefaults") == {}
            need(not is_empty, rule, "empty tools and adapterDefaults must be left out")
            if (reason := data.get("reason")) not in ("initial", "resume", "change", "series"):
                otherwise = "the reason is not a known one"
                self._growth.admit("the request reason", reason, rule, otherwise)
            need(data.get("startsSeries", True) is True, rule, "startsSeries is not true")
        if self._format == 4:
            tools = map(fields, items(header.get("tools")))
            is_valid = all(tool.get("deferLoading", True) is True for tool in tools)
            need(is_valid, rule, "a tool's deferLoading is not true")

    def _carried_content(self, event: Event) -> None:
        data = fields(event["data"])
        if event["type"] == "compaction/summary":
            _check_blocks([*items(data.get("summary")), *items(data.get("rawOutput"))])
        else:
            _check_blocks((message_of(event) or data).get("content"), ("tool-result",))

    def _turn_end(self, event: Event) -> None:
        if type(data := event["data"]) is not dict:
            return
        reason = fields(data.get("reason"))
        kind = reason.get("kind")
        is_valid = is_count(data.get("turn")) and data["turn"] and len(data) == 2
        if kind in _BARE_REASONS or (kind == "aborted" and "reason" not in reason):
            is_valid = is_valid and len(reason) == 1
        elif kind == "error" and "error" not in reason:
            is_valid = is_valid and is_count(reason.get("step"))
        need(is_valid and type(kind) is str, "turn", "the turn's number or reason is malformed")
