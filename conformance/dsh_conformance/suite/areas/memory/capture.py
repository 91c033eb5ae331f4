"""What is kept of a conversation, and what is not."""

import secrets

from dsh_conformance.model import Gate, HttpError, Reply
from dsh_conformance.suite.areas.memory.bench import Bench, on_bench
from dsh_conformance.suite.areas.memory.common import area, found
from dsh_conformance.suite.checks import NotApplicable, given, has, require
from dsh_conformance.suite.common import read_file
from dsh_conformance.trace import Trace


def _note_kept(bench: Bench, what: str, *words: str) -> None:
    stored, sent = any(map(bench.is_stored, words)), any(map(bench.was_sent, words))
    bench.rig.note("memory/kept", what=what, stored=stored, sent=sent)


@on_bench()
def memory_unwanted_turns(bench: Bench) -> None:
    aborted, failed, child, control = map(bench.fact, ("aborted", "failed", "child", "control"))
    session = bench.open()
    bench.rig.script(aborted.prompt, Reply(aborted.answered, Gate()))
    session.hook("watch-answer", name="answering")
    session.send(aborted.prompt)
    bench.host.reach("answering")
    session.cancel()
    session.idle()
    bench.rig.script(failed.prompt, Reply(HttpError(401)))
    bench.tell(failed, session)
    bench.tell(child, bench.open(parent=session.id))

    # In the same session, so that a plugin which carries over what it has buffered is caught.
    injected = bench.fact("injected")
    session.hook("append", text=injected.prompt)
    bench.rig.script(injected.prompt, f"Noted, {control.answered}.")
    bench.tell(control, session)

    tokens = [f"sk-{secrets.token_hex(16)}", f"ghp_{secrets.token_hex(18)}", secrets.token_hex(6)]
    for said in (*tokens[:2], f"password: {tokens[2]}"):
        secret = bench.fact("secret", said=said)
        bench.rig.script(secret.prompt, f"Noted, {said}")
        bench.distils(secret, Reply(bench.manifest.distil.nothing))
        bench.tell(secret)

    for fact in (aborted, failed, child, injected, control):
        _note_kept(bench, fact.label, fact.said, fact.answered)
    _note_kept(bench, "secret", *tokens)


@on_bench()
def memory_turn_of_two_steps(bench: Bench) -> None:
    bench.needs("distil.reply", "notes")
    fact, interim = bench.fact("fact"), bench.word("interim")
    first_step = Reply(interim, read_file(bench.host, exists=True))
    bench.rig.script(fact.prompt, first_step, f"Noted, {fact.answered}.")
    session = bench.tell(fact)
    session.flush()
    bench.tell(bench.fact("next"), session)
    bench.look(fact)
    for what, word in (("prompt", fact.said), ("answer", fact.answered), ("interim", interim)):
        _note_kept(bench, what, word)


def _nothing_kept(trace: Trace, what: str) -> None:
    kept, control = (given(trace, "memory/kept", what=each) for each in (what, "control"))
    require(not kept["stored"], "it is in a file of the plugin's", kept)
    require(not kept["sent"], "it was sent to the model to be distilled", kept)
    if not (control["stored"] or control["sent"]):
        raise NotApplicable("a completed turn leaves no readable sign either")


@area.contract(memory_unwanted_turns)
def aborted_turn_is_not_kept(trace: Trace) -> None:
    """Nothing is kept from a cancelled turn."""
    given(trace, "event:turn/end", reason="aborted")
    _nothing_kept(trace, "aborted")


@area.contract(memory_unwanted_turns)
def failed_turn_is_not_kept(trace: Trace) -> None:
    """Nothing is kept from a turn that ends in an error."""
    given(trace, "event:turn/end", reason="error")
    _nothing_kept(trace, "failed")


@area.contract(memory_unwanted_turns)
def child_session_is_not_kept(trace: Trace) -> None:
    """Nothing is kept from a subagent's session."""
    _nothing_kept(trace, "child")


@area.contract(memory_unwanted_turns)
def injected_text_is_not_kept(trace: Trace) -> None:
    """Text that another plugin injected is not taken for the user's."""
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
