"""Plays the scenarios that an author wrote."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from dsh_conformance.launch.harness import Harness, Turn
from dsh_conformance.model import Reply, ToolCall
from dsh_conformance.protocol.trace import Detail, Trace
from dsh_conformance.suites.plugin import details, names, tour
from dsh_conformance.suites.plugin.config import Scenario, ScenarioStep


@dataclass(frozen=True)
class _Expectation:
    what: str
    """It goes into the report, so it names a text by its place: the text may be conversation."""
    is_met: bool
    expected: str = ""
    received: str = ""


def record(harness: Harness, installed: Harness, scenario: Scenario) -> Trace:
    shown: list[Detail] = []

    def play() -> None:
        harness.copy_plugins_of(installed)
        for number, step in enumerate(scenario.step, 1):
            for each in _play_step(harness, step, in_the_page=scenario.uses_the_page):
                harness.note("story/expected", step=number, what=each.what, met=each.is_met)
                if not each.is_met and each.expected:
                    shown.append(
                        details.detail(harness, "Expected", f"in step {number}, {each.expected}")
                    )
                    shown.append(details.detail(harness, "Received", each.received or "nothing"))
        harness.kill()

    trace = tour.record(harness, names.of_scenario(scenario.name), play)
    stacks = (Detail(each.label, each.text) for each in trace.details)  # all of them are its own
    return Trace(trace.scenario, trace.records, (*shown, *stacks, *details.output(harness)))


def _play_step(
    harness: Harness, step: ScenarioStep, *, in_the_page: bool
) -> Iterator[_Expectation]:
    for text in (*step.model_sees, *step.contains, *step.page_shows):
        harness.redactor.hide_secrets(text, "expected")
    if step.restart:
        harness.restart()
    if step.new_session:
        harness.new_session()
    if in_the_page:
        harness.page.settle()  # it is opened now, so that the prompt is typed into it
    if step.plugin_reply:
        harness.answer_plugin(step.plugin_reply)
    if step.command:
        result = harness.command(step.command)
        expected, received = f"{step.command} succeeds", result or "there is no such command"
        yield _Expectation("the command succeeds", result == "success", expected, received)
    if step.prompt:
        yield from _take_a_turn(harness, step.prompt, step)
    for name in step.click:
        harness.page.click(name)
    yield from _in_the_page(harness, step)
    if step.file:
        yield from _in_files(harness, step.file, step)


def _take_a_turn(harness: Harness, prompt: str, step: ScenarioStep) -> Iterator[_Expectation]:
    calls = [ToolCall(call.name, call.arguments) for call in step.tool_calls]
    replies = [Reply(*calls), step.reply] if calls else [step.reply]
    turn = harness.turn(prompt, *replies)
    because = f" ({turn.error})" if turn.error else ""
    yield _Expectation(f"the turn completes{because}", turn.reason == "completed")
    offered = sorted({name for request in turn.requests for name in request.tools})
    for call in calls:
        what = f"the tool {call.name} is offered"
        yield _Expectation(what, call.name in offered, what, ", ".join(offered))
    for number, text in enumerate(step.model_sees, 1):
        expected, received = f"the model sees {text!r}", _news_for_the_model(turn, step)
        yield _Expectation(f"item {number} of model_sees", turn.model_saw(text), expected, received)
    for number, text in enumerate(step.model_lacks, 1):
        expected = f"the model does not see {text!r}"
        received = details.around(text, (request.text for request in turn.requests))
        yield _Expectation(
            f"item {number} of model_lacks", not turn.model_saw(text), expected, received
        )


def _news_for_the_model(turn: Turn, step: ScenarioStep) -> str:
    """What the calls returned or, with no call, the end of the turn's last request."""
    calls = zip(step.tool_calls, turn.tool_results, strict=False)
    returned = [
        f"{c.name}({json.dumps(c.arguments, ensure_ascii=False)}) → {told}" for c, told in calls
    ]
    request = turn.requests[-1].text.splitlines() if turn.requests else []
    return "\n".join(returned or [line[:150] for line in request if line.strip()][-8:])


def _in_the_page(harness: Harness, step: ScenarioStep) -> Iterator[_Expectation]:
    for key, texts in (("shows", step.page_shows), ("lacks", step.page_lacks)):
        for number, text in enumerate(texts, 1):
            is_met = harness.page.shows(text) if key == "shows" else harness.page.lacks(text)
            received = "" if is_met else " | ".join(filter(None, harness.page.ask("texts")))
            yield _Expectation(
                f"item {number} of page_{key}", is_met, f"the page {key} {text!r}", received
            )


def _in_files(harness: Harness, pattern: str, step: ScenarioStep) -> Iterator[_Expectation]:
    home = harness.bed.home
    paths = (path for path in harness.home.glob(pattern) if home.holds(path))
    contents = [path.read_bytes() for path in paths if path.is_file()]
    what = f"a file matches {pattern}"
    present = "\n".join(sorted(str(path.relative_to(home.user)) for path in home.plugin_files()))
    yield _Expectation(what, bool(contents), what, present)
    for number, text in enumerate(step.contains, 1):
        is_met = any(text.encode() in content for content in contents)
        received = b"\n".join(contents).decode(errors="replace")
        yield _Expectation(
            f"item {number} of contains", is_met, f"the file holds {text!r}", received
        )
