"""What `upgrade` found, and how it is told to a user."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from dsh_conformance.console import counted
from dsh_conformance.errors import Exit

PluginVerdict = Literal["works", "skipped", "broken", "unjudged"]
SessionVerdict = Literal["opens", "refused", "unjudged"]
MAX_SESSION_CAUSES = 5
_STYLES = {"works": "green", "skipped": "yellow", "broken": "red", "unjudged": "yellow"}


class NewerVersion(Struct):
    version: str
    verdict: PluginVerdict
    cause: str


class PluginAnswer(Struct):
    name: str
    version: str
    profile: str
    verdict: PluginVerdict
    cause: str = ""
    before: PluginVerdict | None = None
    """On the host that the user has now, if that is known."""
    if_allowed: PluginVerdict | None = None
    """For one that is skipped: how it does once the version gate lets it through."""
    newer: NewerVersion | None = None
    advice: str = ""


class ProfileAnswer(Struct):
    """The whole set. What was not tried is None."""

    name: str
    boots: bool | None = None
    takes_a_turn: bool | None = None
    draws_the_ui: bool | None = None
    cause: str = ""
    is_judged: bool = True

    @property
    def fails(self) -> bool:
        return False in (self.boots, self.takes_a_turn, self.draws_the_ui)


class Conflict(Struct):
    plugins: list[str]
    """It is empty if the profile fails with none of them."""
    profile: str
    cause: str
    before: bool | None


class SessionAnswer(Struct):
    path: str
    verdict: SessionVerdict
    cause: str = ""
    plugin: str | None = None
    """Who wrote the record that the host refuses."""
    before: SessionVerdict | None = None


class Rehearsal(Struct):
    old: str | None
    new: str
    plugins: list[PluginAnswer]
    profiles: list[ProfileAnswer]
    conflicts: list[Conflict]
    sessions: list[SessionAnswer]
    notes: list[str]

    @property
    def exit_code(self) -> Exit:
        verdicts = {p.verdict for p in self.plugins} | {s.verdict for s in self.sessions}
        is_broken = self.conflicts or any(profile.fails for profile in self.profiles)
        if is_broken or verdicts & {"skipped", "broken", "refused"}:
            return Exit.BROKEN
        is_judged = all(profile.is_judged for profile in self.profiles)
        return Exit.OK if is_judged and "unjudged" not in verdicts else Exit.UNJUDGED


def lines(found: Rehearsal) -> Iterator[tuple[str, str]]:
    """Each with its style."""
    yield f"Upgrading {f'from DSH {found.old} ' if found.old else ''}to DSH {found.new}", "bold"
    for profile in found.profiles:
        yield "", ""
        yield (
            f"Profile {profile.name}: {_of_the_whole(profile)}",
            "bold red" if profile.fails else "bold",
        )
        yield from _of_plugins([each for each in found.plugins if each.profile == profile.name])
        for conflict in (each for each in found.conflicts if each.profile == profile.name):
            yield from _of_a_conflict(conflict)
    yield "", ""
    yield from session_lines(found.sessions)
    yield from ((note, "dim") for note in found.notes)
    yield "", ""
    yield _conclusion(found), "bold green" if found.exit_code == Exit.OK else "bold red"


def _of_the_whole(profile: ProfileAnswer) -> str:
    steps = [
        (profile.boots, "boots", "does not boot"),
        (profile.takes_a_turn, "takes a turn", "cannot take a turn"),
        (profile.draws_the_ui, "draws the UI", "does not draw the UI"),
    ]
    told = ", ".join(yes if done else no for done, yes, no in steps if done is not None)
    return (f"it {told}" if told else "it was not judged") + (
        profile.cause and f" ({profile.cause})"
    )


def _of_plugins(plugins: list[PluginAnswer]) -> Iterator[tuple[str, str]]:
    def title(plugin: PluginAnswer) -> str:
        return f"{plugin.name} {plugin.version}".strip()

    if working := [title(each) for each in plugins if each.verdict == "works"]:
        yield f"  {'works':<9}{', '.join(working)}", "green"
    for plugin in (each for each in plugins if each.verdict != "works"):
        history = {plugin.verdict: " (as it already is)", "works": " (it works now)"}
        was = (
            history.get(plugin.before, "") if plugin.before and plugin.verdict != "unjudged" else ""
        )
        yield f"  {plugin.verdict:<9}{title(plugin)}{was}: {plugin.cause}", _STYLES[plugin.verdict]
        if plugin.advice:
            yield f"{'':<11}{plugin.advice}", ""


def _of_a_conflict(conflict: Conflict) -> Iterator[tuple[str, str]]:
    was = " (as they already do)" if conflict.before else ""
    if conflict.plugins:
        yield (
            f"  conflict {' and '.join(conflict.plugins)} fail together{was}: {conflict.cause}",
            "red",
        )
        yield f"{'':<11}Remove one of them.", ""
    else:
        yield f"  conflict It fails with no plugin too: {conflict.cause}", "red"
        yield f"{'':<11}Look at your cordis.patch.yml and settings.yaml.", ""


def session_lines(sessions: list[SessionAnswer]) -> Iterator[tuple[str, str]]:
    tally = Counter(each.verdict for each in sessions)
    words = {"opens": "open", "refused": "refused", "unjudged": "not judged"}
    told = ", ".join(f"{count:,} {words[verdict]}" for verdict, count in sorted(tally.items()))
    yield f"Sessions: {told or 'there are none'}", "bold red" if tally["refused"] else "bold"
    groups: dict[object, list[SessionAnswer]] = {}
    for session in (each for each in sessions if each.verdict != "opens"):
        cause = session.plugin or re.sub(r"\d+", "#", session.cause)
        groups.setdefault((session.verdict, session.before, cause), []).append(session)
    for first, *others in sorted(groups.values(), key=len, reverse=True)[:MAX_SESSION_CAUSES]:
        writer = f", for a record of {first.plugin}" if first.plugin else ""
        was = " (they already are)" if first.before == "refused" else ""
        size = counted(1 + len(others), "session")
        yield f"  {first.verdict:<9}{size}{writer}{was}: {first.cause}", "red"
        yield f"{'':<11}{'Such as ' if others else ''}{first.path}", "dim"
    if len(groups) > MAX_SESSION_CAUSES:
        yield "  --json lists the others.", "dim"


def _conclusion(found: Rehearsal) -> str:
    if found.exit_code == Exit.OK:
        return "Nothing was found that this upgrade would break."
    if found.exit_code == Exit.UNJUDGED:
        return "Nothing was found broken, but not everything could be judged."
    plugins = [each for each in found.plugins if each.verdict in ("skipped", "broken")]
    refused = [each for each in found.sessions if each.verdict == "refused"]
    is_old = [
        *(each.before == each.verdict for each in plugins),
        *(each.before == "refused" for each in refused),
        *(each.before for each in found.conflicts),
    ]
    if is_old and all(is_old):
        return "Some things do not work on the new DSH. They do not work on yours either."
    return "Some things do not work on the new DSH. Nothing in your home was changed."
