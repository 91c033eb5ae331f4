"""Plays the scenarios that an author wrote."""

from dsh_conformance.check.config import Step, Story
from dsh_conformance.check.harness import Harness
from dsh_conformance.model import Reply, ToolCall


def play(harness: Harness, story: Story) -> None:
    for number, step in enumerate(story.step, 1):
        for what, met in _play_step(harness, step):
            harness.rig.note("story/expected", step=number, what=what, met=met)
    harness.kill()


def _play_step(harness: Harness, step: Step) -> list[tuple[str, bool]]:
    """Each expectation is named by its place in the file: its text may be conversation."""
    expectations = []
    for text in (*step.model_sees, *step.contains):
        harness.rig.redactor.hide(text)
    if step.restart:
        harness.restart()
    if step.new_session:
        harness.new_session()
    if step.plugin_reply:
        harness.answer_plugin(step.plugin_reply)
    if step.command:
        expectations.append(("the command succeeds", harness.command(step.command) == "success"))
    if step.prompt:
        calls = [Reply(*(ToolCall(c.name, c.arguments) for c in step.tool_calls))]
        turn = harness.turn(step.prompt, *calls[: bool(step.tool_calls)], step.reply)
        because = f" ({turn.error})" if turn.error else ""
        expectations.append((f"the turn completes{because}", turn.reason == "completed"))
        offered = {name for request in turn.requests for name in request.tools}
        expectations += [
            (f"the tool {c.name} is offered", c.name in offered) for c in step.tool_calls
        ]
        for key, wanted in (("model_sees", True), ("model_lacks", False)):
            texts = enumerate(getattr(step, key), 1)
            expectations += [(f"item {n} of {key}", turn.model_saw(t) == wanted) for n, t in texts]
    if step.file:
        contents = [
            p.read_bytes()
            for p in harness.home.glob(step.file)
            if p.is_file() and harness.rig.home.holds(p)
        ]
        expectations.append((f"a file matches {step.file}", bool(contents)))
        for number, text in enumerate(step.contains, 1):
            met = any(text.encode() in content for content in contents)
            expectations.append((f"item {number} of contains", met))
    return expectations
