"""Builds the events of a session that never ran, in any log format."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from dsh_conformance.sessionlog import Event

EPOCH = 1_800_000_000_000
ROUTE = {"provider": "deepseek-official", "model": "deepseek-v4-flash"}
AUTHOR = "conformance-probe"
SYSTEM_PROMPT_PLUGIN = "@deepseek-ai/dsh-system-prompt"
"""Format 3 takes a system message from any plugin, but only this one's migrates."""

Json = dict[str, Any]


def text(words: str) -> list[Json]:
    return [{"type": "text", "text": words}]


class Tape:
    def __init__(self, format: int) -> None:
        self.format = format
        self.events: list[Event] = []
        self.surface: list[int] = []
        self.turn = self.step = 0

    def header(self, session_id: str, cwd: str) -> Json:
        header = {"type": "session", "version": self.format, "id": session_id, "createdAt": EPOCH}
        seeded = {"isSeeded": False} if self.format else {}
        return {**header, "cwd": cwd, **seeded, "delegationDepth": 0}

    @property
    def here(self) -> Json:
        return {"turn": self.turn, "step": self.step}

    def add(self, kind: str, data: Json, **marks: object) -> int:
        seq = len(self.events)
        self.events.append({"type": kind, "seq": seq, "time": EPOCH + seq, "data": data, **marks})
        return seq

    def show(self, kind: str, data: Json, **marks: object) -> int:
        self.surface.append(self.add(kind, data, surfaceOp="append", **marks))
        return self.surface[-1]

    def replace(self, kind: str, data: Json, seqs: list[int]) -> None:
        start, end = ("startSeq", "endSeq") if self.format else ("start", "end")
        operation = {"op": "replace", start: seqs[0], end: seqs[-1]}
        first = self.surface.index(seqs[0])
        seq = self.add(kind, data, surfaceOp=operation, sourceEventSeqs=sorted(seqs))
        self.surface[first : first + len(seqs)] = [seq]

    def message(self, role: str, content: list[Json], source: Json) -> Json:
        identity = f"message-{len(self.events)}"
        return {"id": identity, "role": role, "content": content, "source": source}

    def source(self, plugin: str = AUTHOR) -> Json:
        return {"kind": plugin} if self.format >= 4 else {"kind": "plugin", "plugin": plugin}

    @contextmanager
    def in_turn(self) -> Iterator[None]:
        self.turn, self.step = self.turn + 1, 0
        self.add("turn/start", {"turn": self.turn})
        yield
        self.add("turn/end", {"turn": self.turn, "reason": {"kind": "completed"}})

    @contextmanager
    def in_step(self) -> Iterator[None]:
        self.step += 1
        self.add("step/start", self.here)
        yield
        self.add("step/end", self.here)

    def system(self) -> None:
        """Nothing in format 0, which keeps the system prompt in the request's header."""
        if self.format:
            source = self.source("system-prompt" if self.format >= 4 else SYSTEM_PROMPT_PLUGIN)
            message = self.message("system", text("You are a test."), source)
            self.show("system/message", {**self.here, "message": message})

    def developer(self, content: list[Json], **more: object) -> None:
        message = self.message("developer", content, self.source())
        self.show("developer/message", {**self.here, "message": message, **more})

    def prompt(self, words: str = "A question.") -> int:
        return self.show("user/message", self.message("user", text(words), {"kind": "user"}))

    def request(self) -> int:
        tool = {"name": "read", "description": "Reads.", "parameters": {"type": "object"}}
        header = {"config": dict(ROUTE), "tools": [tool]}
        return self.add("request/header", {"header": header, "reason": "initial"})

    def answer(self, block: Json | None = None) -> None:
        block = block or text("An answer.")[0]
        finish = "tool-calls" if block["type"] == "tool-call" else "stop"
        chunks = [
            {"type": "block-start", "index": 0, "blockType": block["type"]},
            {"type": "block-end", "index": 0, "block": dict(block)},
            {"type": "finish", "reason": {"kind": finish}},
        ]
        message = self.message("assistant", [block], {"kind": "model", **ROUTE})
        data = {**self.here, "message": message}
        if self.format:
            stream = [{"type": "chunk", "time": EPOCH, "chunk": chunk} for chunk in chunks]
            self.show("assistant/message", {**data, "stream": stream})
        else:
            seqs = [self.add("assistant/chunk", {**self.here, "chunk": chunk}) for chunk in chunks]
            self.show("assistant/message", data, sourceEventSeqs=seqs)

    def attempt(self) -> None:
        self.add("assistant/attempt", {**self.here, "stream": []})

    def call_tool(self) -> tuple[str, int]:
        call, made = f"call-{len(self.events)}", {"name": "read", "arguments": "{}"}
        self.answer({"type": "tool-call", "id": call, **made})
        return call, self.add("tool/call", {**self.here, "callId": call, **made})

    def result(self, call: str, words: str) -> Json:
        source = {"kind": "tool", "callId": call}
        outcome = {"toolCallId": call, "content": text(words), "isError": False}
        if self.format >= 4:
            message = self.message("tool", [], source) | outcome
        else:
            message = self.message("user", [{"type": "tool-result", **outcome}], source)
        return {**self.here, "message": message | {"id": f"result-of-{call}"}}

    def title(self) -> None:
        self.add(
            "session/title", {"title": "A plan", "messageSeqs": [], "source": {"kind": "user"}}
        )

    def plan(self, words: str = "The plan.") -> None:
        """One closed turn that holds a plan, then the settings to inherit."""
        with self.in_turn(), self.in_step():
            self.system()
            if self.format >= 4:
                self.developer(text(words))
            else:
                self.show("user/message", self.message("user", text(words), self.source()))
            self.title()
        self.add("permission/preset", {"preset": "workspace-write"})
        self.add("sandbox/mode", {"mode": "workspace-write"})
        self.add("approval/policy", {"policy": "ask"})
        if self.format:
            self.add("model/selection", dict(ROUTE))
