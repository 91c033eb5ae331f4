"""One turn of the tour."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from dsh_conformance.launch.harness import Harness, Turn
from dsh_conformance.launch.host import Session
from dsh_conformance.model import Ask, Reply
from dsh_conformance.suites.plugin.workspace import PROMPT_WORD


def prompt_of(name: str, words: str) -> str:
    return f"{words} ({PROMPT_WORD}, {name})"


def step(
    harness: Harness, name: str, words: str, *replies: Reply | str, failures: Sequence[Reply] = ()
) -> Turn:
    """The model first answers with each of the ``failures``, once."""
    harness.note("tour/begin", step=name)
    prompt = prompt_of(name, words)
    with replying(harness, prompt, replies, failures):
        turn = harness.turn(prompt)
    harness.note("tour/turn", step=name, reason=turn.reason, error=turn.error)
    return turn


@contextmanager
def replying(
    harness: Harness, prompt: str, replies: Sequence[Reply | str], failures: Sequence[Reply] = ()
) -> Iterator[None]:
    """Counts the steps from the prompt itself, since a plugin may quote old prompts after it."""
    waiting, is_open = list(failures), True

    def is_step(number: int, ask: Ask) -> bool:
        return is_open and not ask.by_plugin and _answers_since(prompt, ask) == number

    def is_next(failure: Reply, ask: Ask) -> bool:
        if is_due := waiting[:1] == [failure] and is_step(0, ask):
            waiting.pop(0)
        return is_due

    for number, reply in enumerate(replies):
        harness.model.on(partial(is_step, number), reply)
    for failure in failures:
        harness.model.on(partial(is_next, failure), failure)
    try:
        yield
    finally:
        is_open = False


def _answers_since(prompt: str, ask: Ask) -> int | None:
    for index, message in enumerate(ask.messages):
        if message.role == "user" and prompt in message.text:
            return sum(later.role == "assistant" for later in ask.messages[index:])
    return None


def note_turns_since(harness: Harness, session: Session, began: int, name: str) -> None:
    """Records the ends of turns that the tour did not start with a prompt."""
    for end in harness.recorder.since(began).all("event:turn/end", session=session.label):
        harness.note("tour/turn", step=name, reason=end["reason"], error=end["error"])
