"""Tapes with one odd event, in each form that the oddity takes. The usual form comes first."""

from collections.abc import Callable
from functools import partial

from dsh_conformance.engine.rule import NotApplicable
from dsh_conformance.suites.host.tape.build import AUTHOR, Tape, text

Story = Callable[[Tape], None]

_STEP_EVENTS: dict[str, Story] = {
    "assistant/message": Tape.answer,
    "system/message": Tape.system,
    "developer/message": lambda tape: tape.developer(text("A note.")),
    "assistant/attempt": Tape.attempt,
}


def _after_the_turn(add: Story, tape: Tape) -> None:
    tape.plan()
    add(tape)


def _after_the_step(add: Story, tape: Tape) -> None:
    tape.plan()
    with tape.in_turn():
        with tape.in_step():
            tape.prompt()
        add(tape)


def _in_a_step(add: Story, tape: Tape) -> None:
    tape.plan()
    with tape.in_turn(), tape.in_step():
        add(tape)


def _naming_another(position: str, kind: str, tape: Tape) -> None:
    """Only so can a call or its result be stray without leaving the call unanswered."""
    call, seq = tape.call_tool()
    tape.show("tool/result", tape.result(call, "A line."), sourceEventSeqs=[seq])
    next(event for event in reversed(tape.events) if event["type"] == kind)["data"][position] += 1


def stray_events(format: int) -> dict[str, Story]:
    stories: dict[str, Story] = {"after its turn": partial(_after_the_turn, Tape.answer)}
    if format < 4:  # it has not all of these types
        return stories
    for kind, add in _STEP_EVENTS.items():
        stories[f"{kind} after its step"] = partial(_after_the_step, add)
    for position, kind in (("step", "tool/call"), ("turn", "tool/result")):
        stray = partial(_naming_another, position, kind)
        stories[f"{kind} of another {position}"] = partial(_in_a_step, stray)
    return stories


def _system_after(first: Callable[[Tape], object], tape: Tape) -> None:
    with tape.in_turn(), tape.in_step():
        first(tape)
        tape.system()


def late_system_messages(format: int) -> dict[str, Story]:
    if not format:
        raise NotApplicable("log format 0 has no system/message")
    return {
        "after a prompt": partial(_system_after, Tape.prompt),
        "after an answer": partial(_system_after, Tape.answer),
    }


def unknown_events(_format: int, **marks: object) -> dict[str, Story]:
    def add(kind: str, tape: Tape) -> None:
        tape.add(kind, {}, **marks)

    return {
        "after a turn": partial(_after_the_turn, partial(add, f"{AUTHOR}/note")),
        "in a step, named like the host's own": partial(_in_a_step, partial(add, "step/unknown")),
    }
