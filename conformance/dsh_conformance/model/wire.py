"""A reply as server-sent events, in each protocol that DSH has used."""

import json
from collections.abc import Iterator
from typing import Any, Protocol
from uuid import uuid4

from dsh_conformance.model.script import Content, Reasoning, Reply, ToolCall


class Wire(Protocol):
    name: str

    def opening(self, reply: Reply) -> Iterator[str]: ...
    def block(self, index: int, content: Content) -> Iterator[str]: ...
    def block_end(self, index: int) -> Iterator[str]: ...
    def closing(self, reply: Reply) -> Iterator[str]: ...


def _call_id() -> str:
    return f"call_{uuid4().hex[:16]}"


class ChatCompletions:
    """``POST /chat/completions``, up to DSH 0.1.5."""

    name = "chat-completions"

    def opening(self, reply: Reply) -> Iterator[str]:
        yield self._delta({"role": "assistant"})

    def block(self, index: int, content: Content) -> Iterator[str]:
        if isinstance(content, ToolCall):
            function = {"name": content.name, "arguments": json.dumps(content.arguments)}
            call = {"index": index, "id": _call_id(), "type": "function", "function": function}
            yield self._delta({"tool_calls": [call]})
        elif isinstance(content, Reasoning):
            yield self._delta({"reasoning_content": content.text})
        else:
            yield self._delta({"content": content})

    def block_end(self, index: int) -> Iterator[str]:
        yield from ()

    def closing(self, reply: Reply) -> Iterator[str]:
        reasons = {"stop": "stop", "tool-calls": "tool_calls", "max-tokens": "length"}
        yield self._delta({}, reasons[reply.finish])
        if usage := reply.usage:
            counts = {
                "prompt_tokens": usage.input_tokens,
                "completion_tokens": usage.output_tokens,
                "total_tokens": usage.input_tokens + usage.output_tokens,
            }
            yield f"data: {json.dumps({'choices': [], 'usage': counts})}\n\n"
        yield "data: [DONE]\n\n"

    def _delta(self, delta: dict[str, Any], finish: str | None = None) -> str:
        choice = {"index": 0, "delta": delta, "finish_reason": finish}
        return f"data: {json.dumps({'choices': [choice]})}\n\n"


class Messages:
    """``POST /v1/messages``, from DSH 0.2.1."""

    name = "messages"

    def opening(self, reply: Reply) -> Iterator[str]:
        usage = {"input_tokens": reply.usage.input_tokens} if reply.usage else {}
        yield self._event("message_start", message={"role": "assistant", "usage": usage})

    def block(self, index: int, content: Content) -> Iterator[str]:
        start: dict[str, Any]
        if isinstance(content, ToolCall):
            start = {"type": "tool_use", "id": _call_id(), "name": content.name, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(content.arguments)}
        elif isinstance(content, Reasoning):
            start = {"type": "thinking", "thinking": ""}
            delta = {"type": "thinking_delta", "thinking": content.text}
        else:
            start = {"type": "text", "text": ""}
            delta = {"type": "text_delta", "text": content}
        yield self._event("content_block_start", index=index, content_block=start)
        yield self._event("content_block_delta", index=index, delta=delta)

    def block_end(self, index: int) -> Iterator[str]:
        yield self._event("content_block_stop", index=index)

    def closing(self, reply: Reply) -> Iterator[str]:
        reasons = {"stop": "end_turn", "tool-calls": "tool_use", "max-tokens": "max_tokens"}
        usage = {"output_tokens": reply.usage.output_tokens} if reply.usage else {}
        yield self._event(
            "message_delta", delta={"stop_reason": reasons[reply.finish]}, usage=usage
        )
        yield self._event("message_stop")

    def _event(self, name: str, **fields: object) -> str:
        return f"event: {name}\ndata: {json.dumps({'type': name, **fields})}\n\n"


def wire_for(path: str) -> Wire | None:
    route = path.partition("?")[0]
    if route.endswith("/chat/completions"):
        return ChatCompletions()
    return Messages() if route.endswith("/messages") else None
