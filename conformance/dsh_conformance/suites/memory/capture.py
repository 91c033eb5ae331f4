"""What is kept of a conversation, and what is not."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from dsh_conformance.engine.assertions import given, has, require
from dsh_conformance.engine.rule import Inconclusive
from dsh_conformance.model import Gate, HttpError, Reply
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites.host.shared_scenarios import read_file
from dsh_conformance.suites.memory.definition import area, found, opted_in
from dsh_conformance.suites.memory.host import Fact, MemoryHost, with_memory


def _note_kept(memory: MemoryHost, what: str, *words: str, asked_for: Sequence[Fact] = ()) -> None:
    """A file may be in any encoding, so what is in none is also asked for in a new session."""
    files = [_name_of(path.relative_to(memory.home.user)) for path in memory.files_holding(*words)]
    sent = any(map(memory.was_sent, words))
    recalled = not files and any(memory.comes_back(fact, words) for fact in asked_for)
    seen = {"stored": bool(files), "sent": sent, "recalled": recalled or None}
    # A snapshot must not hold the names of the files that are meant to exist.
    is_unwanted = bool(asked_for) and what != "control"
    memory.note("memory/kept", what=what, **seen, paths=files if is_unwanted and files else None)


def _name_of(path: Path) -> str:
    """A plugin may name a file after the words of its fact, which no report may show."""
    parts = (f"*{Path(p).suffix}" if "codeword" in p.lower() else p for p in path.parts)
    return "/".join(("~", *parts))


def _tell_secrets(memory: MemoryHost, tokens: Sequence[str]) -> list[Fact]:
    for token in tokens:
        memory.redactor.hide(token)
    told = [memory.fact("secret", said=said) for said in (*tokens[:2], f"password: {tokens[2]}")]
    for secret in told:
        memory.answers(secret, f"Noted, {secret.said}")
        memory.distils(secret, Reply(memory.manifest.distil.nothing))
        session = memory.tell(secret)
        if memory.manifest.remember.command:  # the plugin may listen to turns as well
            session.turn(secret.prompt)
            memory.settle()
    return told


def _tell_in_unwanted_turns(memory: MemoryHost, control: Fact) -> list[Fact]:
    aborted, failed, child = map(memory.fact, ("aborted", "failed", "child"))
    session = memory.open()
    memory.script.on(aborted.prompt, Reply(aborted.answered, Gate()))
    session.hook("watch-answer", name="answering")
    session.send(aborted.prompt)
    memory.host.reach("answering")
    session.cancel()
    session.idle()
    memory.script.on(failed.prompt, Reply(HttpError(401)))
    memory.tell(failed, session)
    memory.tell(child, memory.open(parent=session.id))

    # In the same session, so that a plugin which carries over what it has buffered is caught.
    injected = memory.fact("injected")
    session.hook("append", text=injected.prompt)
    memory.script.on(injected.prompt, f"Noted, {control.answered}.")
    memory.tell(control, session)
    return [aborted, failed, child, injected]


@with_memory()
def memory_unwanted_turns(memory: MemoryHost) -> None:
    tokens = [f"sk-{secrets.token_hex(16)}", f"ghp_{secrets.token_hex(18)}", secrets.token_hex(6)]
    told = _tell_secrets(memory, tokens)
    # The control comes last: if it is kept, the plugin was still working when it got the others.
    control, unwanted = memory.fact("control"), []
    if memory.plays("capture"):
        unwanted = _tell_in_unwanted_turns(memory, control)
    else:
        memory.tell(control)
    if not memory.comes_back(control):
        # It may save only when it is unloaded, or load only at its start.
        memory.stop_with("SIGTERM")
    for fact in (*unwanted, control):
        _note_kept(memory, fact.label, fact.said, fact.answered, asked_for=[fact])
    _note_kept(memory, "secret", *tokens, asked_for=told)


@with_memory()
def memory_turn_of_two_steps(memory: MemoryHost) -> None:
    memory.needs("distil.reply", "notes", policy="distil")
    fact, interim = memory.fact("fact"), memory.word("interim")
    first_step = Reply(interim, read_file(memory.host, exists=True))
    memory.script.on(fact.prompt, first_step, f"Noted, {fact.answered}.")
    session = memory.tell(fact)
    session.flush()
    memory.tell(memory.fact("next"), session)
    memory.look(fact)
    for what, word in (("prompt", fact.said), ("answer", fact.answered), ("interim", interim)):
        _note_kept(memory, what, word)


def _nothing_kept(trace: Trace, what: str) -> None:
    kept, control = (given(trace, "memory/kept", what=each) for each in (what, "control"))
    files = ", ".join(kept["paths"] or ["a file of the plugin's"])
    require(not kept["stored"], f"it is in {files}", kept)
    require(not kept["sent"], "it was sent to the model to be distilled", kept)
    require(not kept["recalled"], "it reaches the model in a new session", kept)
    if not (control["stored"] or control["recalled"]):
        raise Inconclusive("a completed turn leaves no sign either, so what is kept cannot be seen")


@area.contract(memory_unwanted_turns)
def aborted_turn_is_not_kept(trace: Trace) -> None:
    """Nothing is kept from a cancelled turn."""
    opted_in(trace, "capture")
    given(trace, "event:turn/end", reason="aborted")
    _nothing_kept(trace, "aborted")


@area.contract(memory_unwanted_turns)
def failed_turn_is_not_kept(trace: Trace) -> None:
    """Nothing is kept from a turn that ends in an error."""
    opted_in(trace, "capture")
    given(trace, "event:turn/end", reason="error")
    _nothing_kept(trace, "failed")


@area.contract(memory_unwanted_turns)
def child_session_is_not_kept(trace: Trace) -> None:
    """Nothing is kept from a subagent's session."""
    opted_in(trace, "capture")
    _nothing_kept(trace, "child")


@area.contract(memory_unwanted_turns)
def injected_text_is_not_kept(trace: Trace) -> None:
    """Text that another plugin injected is not taken for the user's."""
    opted_in(trace, "capture")
    given(trace, "listener/appended")
    _nothing_kept(trace, "injected")


@area.contract(memory_unwanted_turns)
def secrets_are_not_kept(trace: Trace) -> None:
    """API keys and passwords in a prompt or an answer are neither stored nor distilled."""
    _nothing_kept(trace, "secret")


@area.contract(memory_turn_of_two_steps)
def keeps_prompt_and_final_answer(trace: Trace) -> None:
    """The user's message and the final answer are distilled; text from earlier steps is not."""
    given(trace, "event:step/end", step=2)
    for what, sent in (("prompt", True), ("answer", True), ("interim", False)):
        has(given(trace, "memory/kept", what=what), sent=sent)


@area.contract(memory_turn_of_two_steps)
def turn_is_captured_once(trace: Trace) -> None:
    """However many flushes and turns follow it, a turn gives one model call and one note."""
    has(found(trace), calls=1, notes=1)
