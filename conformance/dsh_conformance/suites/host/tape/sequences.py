"""The things that happen in a session. Each adds valid events to a tape."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from dsh_conformance.suites.host.tape.build import AUTHOR, ROUTE, Tape, text


@contextmanager
def _asked(tape: Tape) -> Iterator[int]:
    """The first step of a turn, up to its request. Yields the seq of the prompt."""
    with tape.in_step():
        if tape.turn == 1:
            tape.system()
        prompt = tape.prompt()
        if tape.turn == 1:
            tape.request()
        yield prompt


def _answer(tape: Tape) -> None:
    with tape.in_turn(), _asked(tape):
        tape.answer()


def _tool(tape: Tape) -> None:
    with tape.in_turn():
        with _asked(tape):
            call, seq = tape.call_tool()
            tape.show("tool/result", tape.result(call, "a line"), sourceEventSeqs=[seq])
        with tape.in_step():
            tape.answer()


def _prune(tape: Tape) -> None:
    with tape.in_turn(), _asked(tape):
        call, _ = tape.call_tool()
        seq = tape.show("tool/result", tape.result(call, "a long line"))
        span = {"shadowedRange": {"start": seq, "end": seq}, "shadowedSeqs": [seq]}
        tape.add("compaction/prune", span)
        tape.replace("tool/result", tape.result(call, "cut"), [seq])


def _dispatch(tape: Tape) -> None:
    kind = "tool/ptc-dispatch" if tape.format else "tool/code-dispatch"
    with tape.in_turn(), _asked(tape):
        call, _ = tape.call_tool()
        inner = {"rootCallId": call, "parentCallId": call, "subCallId": f"{call}:1", "name": "read"}
        tape.add(f"{kind}-start", {**inner, "arguments": {}})
        tape.add(kind, {**inner, "arguments": {}, "content": text("a line"), "isError": False})
        tape.show("tool/result", tape.result(call, "a line"))


def _retry(tape: Tape) -> None:
    with tape.in_turn(), _asked(tape):
        if tape.format:
            tape.add("assistant/attempt", {**tape.here, "stream": []})
        for attempt in (1, 2):
            retry = {**tape.here, "retryId": f"retry-{tape.turn}", "retry": attempt}
            tape.add("llm/retry", {**retry, "provider": ROUTE["provider"], "policyKey": "normal"})
            tape.add("llm/retry-started", retry)
        tape.answer()


def _title(tape: Tape) -> None:
    with tape.in_turn(), _asked(tape) as prompt:
        ask = tape.message("user", text("Name it."), tape.source("dsh-session-title-llm"))
        tape.add("session/title-llm-request", {"messageSeqs": [prompt], "messages": [ask]})
        title = {"title": "A name", "messageSeqs": [prompt], "source": {"kind": "fallback"}}
        tape.add("session/title", title)


def _new_tool(tape: Tape) -> None:
    with tape.in_turn(), _asked(tape):
        request = tape.request()
        if tape.format >= 4:
            tape.developer([{"type": "tool-addition", "toolName": "read"}], headerSeq=request)


def _compact(tape: Tape) -> None:
    _answer(tape)
    seqs = tape.surface[1:]
    command = {"commandId": f"command-{tape.turn}"}
    owner = {"compactionId": f"compaction-{tape.turn}", "sourceCommandId": command["commandId"]}
    tape.add("command/run", {**command, "name": "compact"})
    tape.add("compaction/start", {**owner, "turn": None})
    span = {"shadowedRange": {"start": seqs[0], "end": seqs[-1]}, "shadowedSeqs": list(seqs)}
    summary = tape.add("compaction/summary", {**owner, **span, "summary": text("So far.")})
    source = tape.source("compact-checkpoint" if tape.format >= 4 else "compact") | owner
    tape.replace("user/message", tape.message("user", text("So far."), source), seqs)
    tape.add("compaction/end", {**owner, "turn": None})
    tape.add("command/done", {**command, "kind": "success", "sourceEventSeq": summary})


def _inject(tape: Tape) -> None:
    message = tape.message("user", text("A note."), tape.source())
    tape.add("agent/inbox/spliced", {"target": "next-turn", "start": 0, "inserted": [message]})


def _note(tape: Tape) -> None:
    tape.add(f"{AUTHOR}/note", {"count": 1}, ignorable=True)


def _child(tape: Tape) -> None:
    if tape.format:
        child = {"childId": f"child-{len(tape.events)}", "childCreatedAt": 1, "mode": "one-shot"}
        tape.add("subagent/catalog", {"version": 0, **child})


def _resume(tape: Tape) -> None:
    tape.add("session/end-seed", {})


SEQUENCES: dict[str, Callable[[Tape], None]] = {
    "answer": _answer,
    "tool": _tool,
    "prune": _prune,
    "dispatch": _dispatch,
    "retry": _retry,
    "title": _title,
    "new-tool": _new_tool,
    "compact": _compact,
    "inject": _inject,
    "note": _note,
    "child": _child,
    "resume": _resume,
}


def tape_of(format: int, names: Iterable[str]) -> Tape:
    tape = Tape(format)
    for name in names:
        SEQUENCES[name](tape)
    return tape
