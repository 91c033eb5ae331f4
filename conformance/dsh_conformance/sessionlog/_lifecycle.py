"""Format 4's rules for the order of turns, steps, tool calls and compactions."""

import re
from typing import Any

from dsh_conformance.sessionlog._model import Event, InvalidLogError
from dsh_conformance.sessionlog._shapes import EventCheck
from dsh_conformance.sessionlog._surface import Surface
from dsh_conformance.sessionlog._values import ABSENT, fields, is_count, is_text, items, need, same


def _owner(value: dict[str, Any]) -> tuple[object, object]:
    return value.get("compactionId"), value.get("sourceCommandId", ABSENT)


class Lifecycle:
    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self.turn: int | None = None
        self._in_step = False
        self._last_turn = self.last_step = 0
        self._asked: dict[str, tuple[object, object]] = {}
        self._started: set[str] = set()
        self._compaction: dict[str, Any] | None = None
        self._summarised = self._crossed = False

    def checks(self) -> dict[str, EventCheck]:
        return {
            "turn/start": self._turn_start,
            "turn/end": self._turn_end,
            "step/start": self._step_start,
            "step/end": self._step_end,
            "system/message": self._within_step,
            "developer/message": self._within_step,
            "assistant/attempt": self._within_step,
            "assistant/message": self._answer,
            "user/message": self._checkpoint,
            "tool/call": self._call,
            "tool/result": self._result,
            "request/header": self._within_turn,
            "request/context": self._within_turn,
            "tool/ptc-dispatch-start": self._within_turn,
            "tool/ptc-dispatch": self._within_turn,
            "compaction/start": self._compaction_start,
            "compaction/summary": self._compaction_summary,
            "compaction/prune": self._shadowed,
            "compaction/end": self._compaction_end,
            "image/offload": self._offload,
            "session/end-seed": self._end_seed,
        }

    def finish(self) -> None:
        need(not self._crossed, "compaction", "a turn starts or ends inside a compaction")

    def _within_turn(self, event: Event) -> None:
        need(type(event["data"]) is dict, "data", "the event's data is not an object")
        need(self.turn, "turn", "the event is outside a turn")

    def _within_step(self, event: Event) -> None:
        data = fields(event["data"])
        turn, step = data.get("turn"), data.get("step")
        is_named = turn == self.turn and step == self.last_step and type(turn) is type(step) is int
        need(self._in_step and is_named, "step", "the event is outside the step that it names")

    def _turn_start(self, event: Event) -> None:
        need(self.turn is None, "turn", "the turn before it has not ended")
        self._last_turn += 1
        is_next = same(fields(event["data"]).get("turn"), self._last_turn)
        need(is_next, "turn", "the turn does not have the next number")
        self.turn, self.last_step = self._last_turn, 0
        self._crossed |= self._compaction is not None

    def _turn_end(self, event: Event) -> None:
        is_open = self.turn and same(fields(event["data"]).get("turn"), self.turn)
        need(is_open, "turn", "the turn that it ends is not open")
        need(not self._in_step, "step", "the turn ends inside a step")
        self.turn = None
        self._crossed |= self._compaction is not None

    def _step_start(self, event: Event) -> None:
        need(not self._in_step, "step", "the step before it has not ended")
        self._in_step = True
        self.last_step += 1
        data = fields(event["data"])
        is_next = same(data.get("turn"), self.turn) and same(data.get("step"), self.last_step)
        need(self.turn and is_next, "step", "the step is not the next of an open turn")

    def _step_end(self, event: Event) -> None:
        self._within_step(event)
        need(not self._asked, "tool-call", "the step ends with a tool call that has no result")
        self._in_step = False

    def _answer(self, event: Event) -> None:
        self._within_step(event)
        for block in event["data"]["message"]["content"]:
            need(type(block) is dict, "content", "a block of the answer is not an object")
            if block.get("type") == "tool-call":
                call = block.get("id")
                is_new = is_text(call) and call not in self._asked
                need(is_new, "tool-call", "a tool call has no id of its own")
                self._asked[call] = block.get("name", ABSENT), block.get("arguments", ABSENT)

    def _call(self, event: Event) -> None:
        self._within_step(event)
        data = event["data"]
        call, made = data.get("callId"), (data.get("name", ABSENT), data.get("arguments", ABSENT))
        is_asked = is_text(call) and self._asked.get(call) == made and call not in self._started
        need(is_asked, "tool-call", "the call is not one that the model asked for")
        self._started.add(call)

    def _result(self, event: Event) -> None:
        if event["surfaceOp"] != "append":
            return self._within_turn(event)
        self._within_step(event)
        message = event["data"]["message"]
        call = message["toolCallId"]
        need(self._asked.pop(call, None), "tool-call", "the result answers no open call")
        if call in self._started:
            return self._started.remove(call)
        # The host's own stand-in, written when it closes an interrupted or forked turn.
        stand_in = rf"interrupted-tool-result-{re.escape(call)}-\d+"
        forked = f"forked-tool-result-{call}-{event['seq']}"
        error = fields(event["data"].get("error"))
        need(
            (error.get("name"), error.get("code")) == ("ToolNotStartedError", "TOOL_NOT_STARTED")
            and (message["id"] == forked or re.fullmatch(stand_in, message["id"]))
            and "sourceEventSeqs" not in event,
            "tool-call",
            "the result has no tool/call before it",
        )

    def _compaction_start(self, event: Event) -> None:
        data = fields(event["data"])
        need(self._compaction is None, "compaction", "another compaction is open")
        is_valid = is_text(data.get("compactionId")) and same(data.get("turn", ABSENT), self.turn)
        need(is_valid, "compaction", "the compaction has no id, or names another turn")
        self._compaction, self._summarised = data, False

    def _started_by(self, member: dict[str, Any]) -> dict[str, Any]:
        if self._compaction is None or _owner(member) != _owner(self._compaction):
            raise InvalidLogError("compaction", "the event belongs to no open compaction")
        return self._compaction

    def _shadowed(self, event: Event) -> None:
        data = fields(event["data"])
        bounds, listed = fields(data.get("shadowedRange")), items(data.get("shadowedSeqs"))
        span = self._surface.span(bounds.get("start"), bounds.get("end"))
        is_exact = span and all(map(is_count, listed)) and self._surface.seqs(span) == listed
        need(is_exact, "compaction", "shadowedSeqs is not a span of the surface")
        need(self._surface.head not in listed, "system-head", "the system message is compacted")

    def _compaction_summary(self, event: Event) -> None:
        self._shadowed(event)
        is_in_turn = self._started_by(event["data"])["turn"] == self.turn
        need(is_in_turn, "compaction", "the summary is in another turn than its compaction")
        need(not self._summarised, "compaction", "the compaction already has a summary")
        self._summarised = True

    def _checkpoint(self, event: Event) -> None:
        source = event["data"]["source"]
        if event["surfaceOp"] != "append" and source["kind"] == "compact-checkpoint":
            self._started_by(source)

    def _compaction_end(self, event: Event) -> None:
        data = fields(event["data"])
        start = self._started_by(data)
        self.finish()
        need(same(data.get("turn", ABSENT), start["turn"]), "compaction", "it names another turn")
        is_done = self._summarised or "error" in data
        need(is_done, "compaction", "the compaction ends with neither a summary nor an error")
        self._compaction = None

    def _offload(self, event: Event) -> None:
        targets = [fields(target) for target in items(fields(event["data"]).get("targets"))]
        is_valid = targets and all(
            self._surface.span(target.get("seq"), target.get("seq"))
            and items(target.get("imageIndexes"))
            for target in targets
        )
        need(is_valid, "surface", "the images to offload are not in messages of the surface")

    def _end_seed(self, _: Event) -> None:
        """A resume abandons the compaction that a crash left open."""
        self._compaction, self._crossed = None, False
