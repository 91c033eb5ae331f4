"""What the host has to close when a log stops in the middle of a turn."""

from dsh_conformance.sessionlog._model import Event
from dsh_conformance.sessionlog._shapes import EventCheck
from dsh_conformance.sessionlog._values import ABSENT, fields, is_text, need


class Ending:
    """The host copies numbers and ids into the events that it adds, and then validates those."""

    def __init__(self) -> None:
        self._turn: object = None
        self._step: object = None
        self._has_nameless_call = False

    @property
    def open_turn(self) -> bool:
        return self._turn is not None

    def checks(self) -> dict[str, EventCheck]:
        return {
            "turn/start": self._turn_start,
            "turn/end": self._turn_end,
            "step/start": self._step_start,
            "step/end": self._step_end,
            "assistant/message": self._answer,
        }

    def finish(self) -> None:
        if self.open_turn:
            need(ABSENT not in (self._turn, self._step), "turn", "what is open has no number")
            need(not self._has_nameless_call, "tool-call", "an open tool call has no id or step")

    def _turn_start(self, event: Event) -> None:
        self._step_end(event)
        self._turn = _number(event, "turn")

    def _turn_end(self, event: Event) -> None:
        self._step_end(event)
        self._turn = None

    def _step_start(self, event: Event) -> None:
        self._step = _number(event, "step")

    def _step_end(self, _: Event) -> None:
        self._step, self._has_nameless_call = None, False

    def _answer(self, event: Event) -> None:
        data = event["data"]
        for block in map(fields, data["message"]["content"]):
            if block.get("type") == "tool-call":
                is_named = is_text(block.get("id")) and "step" in data
                self._has_nameless_call |= not is_named


def _number(event: Event, unit: str) -> object:
    need(event["data"] is not None, "data", "the event's data is null")
    return fields(event["data"]).get(unit, ABSENT)
