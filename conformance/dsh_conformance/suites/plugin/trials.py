"""Uses all that the plugin has registered: tools, commands, skills, routes, providers, settings."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from dsh_conformance.console import tell
from dsh_conformance.errors import DeadlineError
from dsh_conformance.launch.harness import Harness
from dsh_conformance.model import Reply, ToolCall
from dsh_conformance.protocol import actions
from dsh_conformance.suites.plugin import notes
from dsh_conformance.suites.plugin.arguments import TEXT, argument_sets
from dsh_conformance.suites.plugin.names import Step
from dsh_conformance.suites.plugin.steps import note_turns_since, prompt_of, replying
from dsh_conformance.suites.plugin.workspace import PROMPT_WORD

CALL_SECONDS = 5
PROVIDER_SECONDS = 2
CALLS_PER_TURN = 50
SLOW_MS = 1000
"""A tool whose calls took longer than this has no second round."""
MAX_HINT_WORDS = 6
MAX_ROUTES = 50
RUN_CODE = "run_code"
"""In code mode the model is offered only this tool, and calls the others from its code."""

Call = tuple[str, dict[str, object]]


def try_tools(
    harness: Harness, schemas: Mapping[str, object], offered: Mapping[str, object]
) -> None:
    """Twice over, so that a tool which reads can find what another has stored."""
    calls: list[Call] = []
    for name, schema in schemas.items():
        is_object = isinstance(schema, dict) and schema.get("type") == "object"
        takes_nothing = isinstance(schema, dict) and not schema.get("properties")
        harness.note("tour/tool", tool=name, takesObject=is_object, takesNothing=takes_nothing)
        if isinstance(schema, dict):
            calls += [(name, each) for each in argument_sets(schema, harness.model.url)]
    slow: set[str] = set()
    for round_ in ("tool", "again"):
        waiting = [call for call in calls if call[0] not in slow]
        while waiting:
            batch, waiting = waiting[:CALLS_PER_TURN], waiting[CALLS_PER_TURN:]
            name = f"{round_} {batch[0][0]}"
            prompt = prompt_of(name, f"Use your tools; {len(waiting)} calls are left")
            harness.note("tour/begin", step=name, usesTools=True)
            began, asked = harness.recorder.offset(), len(harness.model.asks)
            unmade = play_calls(harness, name, prompt, batch, offered)
            slow |= _slow_tools(harness, began)
            if not unmade:
                notes.note_answers(harness, [tool for tool, _ in batch], harness.model.asks[asked:])
            if any(not ask.tools and not ask.by_plugin for ask in harness.model.asks[asked:]):
                harness.note("tour/toolless")
            if unmade:
                stuck = unmade[0][0]
                harness.note("tour/tool-waited", tool=stuck)
                tell(f"Gave up waiting for a tool on DSH {harness.version} ...")
                slow.add(stuck)
                waiting = [call for call in [*unmade, *waiting] if call[0] != stuck]


def play_calls(
    harness: Harness, name: str, prompt: str, calls: list[Call], offered: Mapping[str, object]
) -> list[Call]:
    """Each call has its own deadline. Returns the calls from the one that missed it."""
    harness.redactor.hide(prompt)
    began, session = harness.recorder.offset(), harness.session
    with replying(harness, prompt, [Reply(*(_call_of(*each, offered) for each in calls))]):
        session.send(prompt)
        done = 0
        while not _becomes_idle(harness):
            results = harness.recorder.since(began).all("event:tool/result", session=session.label)
            if len(results) == done:
                session.cancel()
                session.idle()
                return calls[done:] or [("", {})]
            done = len(results)
    harness.settle()
    note_turns_since(harness, session, began, name)
    return []


def _becomes_idle(harness: Harness) -> bool:
    with harness.host.patience(CALL_SECONDS), suppress(DeadlineError):
        harness.session.idle()
        return True
    return False


def _slow_tools(harness: Harness, began: int) -> set[str]:
    slow, since = set(), 0
    for record in harness.recorder.since(began).records:
        if record.kind == "watch/tool-result" and record.ms - since > SLOW_MS:
            slow.add(record["tool"])
        if record.kind in ("watch/tool-result", "event:tool/call"):
            since = record.ms
    return slow


def _call_of(name: str, arguments: dict[str, object], offered: Mapping[str, object]) -> ToolCall:
    if name in offered:
        return ToolCall(name, arguments)
    code = f"return await tools[{json.dumps(name)}]({json.dumps(arguments)})"
    return ToolCall(RUN_CODE, {"code": code, "description": "Calls one tool."})


def try_commands(harness: Harness, hints: Mapping[str, str]) -> None:
    """Each bare, with free text, and with each word of its usage hint."""
    for name, hint in hints.items():
        words = re.findall(r"[a-z][\w-]*", re.sub(r"<[^>|]*>", "", hint))
        for words_after in ["", TEXT, *list(dict.fromkeys(words))[:MAX_HINT_WORDS]]:
            line, began = f"/{name} {words_after}".rstrip(), harness.recorder.offset()
            harness.note("tour/begin", step=line)
            try:
                with harness.host.patience(CALL_SECONDS):
                    harness.host.call(actions.CommandRun(harness.session.label, line))
                    harness.session.idle()
            except DeadlineError:
                harness.session.cancel()
                break  # it waits for a person or a server, and would do so again
            if harness.recorder.since(began).first("event:turn/end", reason="error"):
                note_turns_since(harness, harness.session, began, line)
        harness.settle()


def try_skills_and_routes(harness: Harness, skills: Iterable[str]) -> None:
    routes = {record["route"] for record in harness.trace().all("watch/route")}
    loads = [actions.SkillLoad(harness.session.label, name) for name in skills]
    gets = [actions.RouteRequest(path, PROMPT_WORD) for path in sorted(routes)[:MAX_ROUTES]]
    _try_each(harness, Step.OFFERS, [*loads, *gets])


def try_settings(harness: Harness, namespaces: Iterable[str]) -> None:
    _try_each(harness, Step.SETTINGS, [actions.SettingsWrite(name) for name in namespaces])


def _try_each(harness: Harness, step: str, requests: Sequence[actions.Action[None]]) -> None:
    if not requests:
        return
    harness.note("tour/begin", step=step, usesTools=True)
    for request in requests:
        with harness.host.patience(2 * CALL_SECONDS), suppress(DeadlineError):
            harness.host.call(request)
    harness.settle()


def try_providers(harness: Harness, providers: Iterable[str]) -> None:
    """A turn on the first model of each, in a session of its own."""
    for provider in providers:
        harness.note("tour/begin", step=f"provider {provider}", usesTools=True)
        with harness.host.patience(CALL_SECONDS), suppress(DeadlineError):
            if model := harness.host.call(actions.ProviderModel(provider)):
                _take_a_turn_on(harness, provider, model)


def _take_a_turn_on(harness: Harness, provider: str, model: str) -> None:
    began, route = harness.recorder.offset(), {"provider": provider, "model": model}
    session = harness.host.open(f"on {provider}", cwd=str(harness.workspace), route=route)
    session.send(harness.script.marker("provider"))
    # By default the host tries a provider that cannot reach its server again and again.
    with harness.host.patience(PROVIDER_SECONDS), suppress(DeadlineError):
        session.idle()
    session.cancel()
    session.idle()
    for end in harness.recorder.since(began).all("event:turn/end", session=session.label)[:1]:
        harness.note("tour/provider", provider=provider, reason=end["reason"], error=end["error"])
