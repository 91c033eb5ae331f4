"""What a request asks, whichever protocol carried it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any


@dataclass(frozen=True)
class Message:
    role: str
    blocks: tuple[str, ...]
    """Its texts. In the messages protocol, neighbouring user messages become blocks of one."""
    tool_results: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return "\n".join(self.blocks)


@dataclass(frozen=True)
class Ask:
    model: str
    messages: tuple[Message, ...]
    """The system prompt is the first, where there is one."""
    tools: dict[str, Any]
    """The schema of the parameters of each tool, by name."""
    by_plugin: bool = False
    """Whether a plugin called the model for itself, as the probe saw it."""

    @property
    def text(self) -> str:
        """Everything that the model would read."""
        return "\n".join(part for m in self.messages for part in (m.text, *m.tool_results))


def parse(body: dict[str, Any], *, by_plugin: bool = False) -> Ask:
    system = [{"role": "system", "content": body["system"]}] if body.get("system") else []
    tools = (tool.get("function", tool) for tool in body.get("tools") or ())
    return Ask(
        model=body.get("model", ""),
        messages=tuple(_shared(_message(raw)) for raw in [*system, *body["messages"]]),
        tools={tool["name"]: tool.get("parameters", tool.get("input_schema")) for tool in tools},
        by_plugin=by_plugin,
    )


@lru_cache(maxsize=2**14)
def _shared(message: Message) -> Message:
    """Every request repeats the conversation; kept as copies, it would grow with the square."""
    return message


def _message(raw: dict[str, Any]) -> Message:
    content = raw.get("content")
    if raw["role"] == "tool":
        return Message("tool", (), _texts(content))
    blocks = content if isinstance(content, list) else []
    results = (block.get("content") for block in blocks if block["type"] == "tool_result")
    return Message(raw["role"], _texts(content), tuple("\n".join(_texts(r)) for r in results))


def _texts(content: str | list[dict[str, Any]] | None) -> tuple[str, ...]:
    if isinstance(content, list):
        return tuple(block["text"] for block in content if block["type"] == "text")
    return (content,) if content else ()
