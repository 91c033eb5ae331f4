"""Replies, and the rules that choose one."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Literal

from dsh_conformance.model.ask import Ask

ANSWER = "OK, says the private-reply."
"""For where the words do not matter. It must never show in any output."""

Finish = Literal["stop", "tool-calls", "max-tokens"]


@dataclass(frozen=True)
class Reasoning:
    text: str


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Usage:
    input_tokens: int = 11
    output_tokens: int = 7


@dataclass(frozen=True)
class HttpError:
    status: int


class Fault(Enum):
    """Ends the stream badly, at the place where it stands in a reply."""

    CUT = auto()
    """The connection drops inside the chunked body."""
    EARLY_END = auto()
    """The body ends cleanly, without the protocol's last event."""
    BAD_JSON = auto()


class Gate:
    """Holds a stream, at the place where it stands in a reply, until it is released."""

    def __init__(self) -> None:
        self.reached = threading.Event()
        self.released = threading.Event()

    def release(self) -> None:
        self.released.set()


Content = str | Reasoning | ToolCall
Part = Content | Gate | Fault | HttpError


class Reply:
    """Parts in the order in which they are sent. A string is a block of text."""

    def __init__(
        self, *parts: Part, usage: Usage | None = Usage(), token_limit: bool = False
    ) -> None:
        self.parts = parts
        self.usage = usage
        calls_tools = any(isinstance(part, ToolCall) for part in parts)
        self.finish: Finish = (
            "max-tokens" if token_limit else "tool-calls" if calls_tools else "stop"
        )

    @staticmethod
    def of(reply: "Reply | str") -> "Reply":
        return Reply(reply) if isinstance(reply, str) else reply

    @property
    def texts(self) -> list[str]:
        spoken = (part.text if isinstance(part, Reasoning) else part for part in self.parts)
        return [text for text in spoken if isinstance(text, str)]


Cue = str | Callable[[Ask], bool]


class Script:
    """Chooses by what is asked, so that concurrent and repeated requests get the right reply."""

    def __init__(self) -> None:
        self._rules: list[tuple[Cue, tuple[Reply, ...]]] = []

    def add(self, cue: Cue, replies: tuple[Reply, ...]) -> None:
        self._rules.insert(0, (cue, replies))

    def choose(self, ask: Ask) -> Reply | None:
        """Predicates go first, then the cue in the newest user message; a later rule wins a tie.

        A cue's replies are its steps: each answer since that message moves on by one.
        """
        for cue, replies in self._rules:
            if callable(cue) and cue(ask):
                return replies[0]
        answered = 0
        for message in reversed(ask.messages):
            answered += message.role == "assistant"
            for cue, replies in self._rules:
                if message.role == "user" and isinstance(cue, str) and cue in message.text:
                    return replies[answered] if answered < len(replies) else None
        return None
