"""Plays the scenarios that an author wrote."""

from dsh_conformance.launch.harness import Harness
from dsh_conformance.model import Reply, ToolCall
from dsh_conformance.suites.plugin.config import Scenario, ScenarioStep

Expectation = tuple[str, bool]
"""What was expected, and whether it was met. A text is named by its place: it may be conversation."""


def play(harness: Harness, scenario: Scenario) -> None:
    for number, step in enumerate(scenario.step, 1):
        for what, met in _play_step(harness, step, in_the_page=scenario.uses_the_page):
            harness.note("story/expected", step=number, what=what, met=met)
    harness.kill()


def _play_step(harness: Harness, step: ScenarioStep, *, in_the_page: bool) -> list[Expectation]:
    expectations = []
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
        expectations.append(("the command succeeds", harness.command(step.command) == "success"))
    if step.prompt:
        expectations += _take_a_turn(harness, step.prompt, step)
    for name in step.click:
        harness.page.click(name)
    for number, text in enumerate(step.page_shows, 1):
        expectations.append((f"item {number} of page_shows", harness.page.shows(text)))
    for number, text in enumerate(step.page_lacks, 1):
        expectations.append((f"item {number} of page_lacks", harness.page.lacks(text)))
    if step.file:
        paths = (path for path in harness.home.glob(step.file) if harness.bed.home.holds(path))
        contents = [path.read_bytes() for path in paths if path.is_file()]
        expectations.append((f"a file matches {step.file}", bool(contents)))
        for number, text in enumerate(step.contains, 1):
            met = any(text.encode() in content for content in contents)
            expectations.append((f"item {number} of contains", met))
    return expectations


def _take_a_turn(harness: Harness, prompt: str, step: ScenarioStep) -> list[Expectation]:
    calls = [ToolCall(call.name, call.arguments) for call in step.tool_calls]
    replies = [Reply(*calls), step.reply] if calls else [step.reply]
    turn = harness.turn(prompt, *replies)
    because = f" ({turn.error})" if turn.error else ""
    expectations = [(f"the turn completes{because}", turn.reason == "completed")]
    offered = {name for request in turn.requests for name in request.tools}
    expectations += [(f"the tool {call.name} is offered", call.name in offered) for call in calls]
    for number, text in enumerate(step.model_sees, 1):
        expectations.append((f"item {number} of model_sees", turn.model_saw(text)))
    for number, text in enumerate(step.model_lacks, 1):
        expectations.append((f"item {number} of model_lacks", not turn.model_saw(text)))
    return expectations
