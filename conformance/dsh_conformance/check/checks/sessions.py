"""Reopening a session: in a new process, without the plugin, and on the next host."""

from collections.abc import Iterator

from dsh_conformance.check.finding import Finding, check
from dsh_conformance.check.observed import Observed
from dsh_conformance.suite.checks import NotApplicable
from dsh_conformance.trace import Trace

_REMEDIES = {
    "unknown to this harness": "Do not append event types of your own; keep such data in a file.",
    "lacks an identified message": "Give every message an id, as createUserMessage does.",
    "message source": "Use { kind: 'plugin', plugin: NAME } where session.header.version is below 4.",
}


def _reopens(seen: Observed, trace: Trace, how: str) -> Iterator[Finding]:
    turn = trace.first("tour/turn")
    failed = trace.first("scenario/failed")
    if turn and turn["reason"] == "error" and not seen.failed_turns:
        failed = turn
    if failed:
        error = failed["error"] or ""
        remedy = next(
            (r for words, r in _REMEDIES.items() if words in error),
            "Log only what the host can read back.",
        )
        yield Finding(True, f"{how}: {error}", remedy, [failed], trace=trace.scenario)


def _reopened(seen: Observed, name: str) -> Trace:
    if seen.finished.first("event:turn/end", reason="completed") is None:
        raise NotApplicable("no turn completed")
    return seen.trace(name)


@check("session")
def reopens(seen: Observed) -> Iterator[Finding]:
    """A session reopens in a new process, and takes another turn."""
    return _reopens(seen, _reopened(seen, "reopen"), "the session cannot be reopened")


@check("session")
def reopens_without_the_plugin(seen: Observed) -> Iterator[Finding]:
    """A session reopens after the plugin is removed."""
    how = "without the plugin the session cannot be reopened"
    return _reopens(seen, _reopened(seen, "reopen-without"), how)


def _upgrade(seen: Observed) -> tuple[Trace, str]:
    trace = seen.trace("upgrade")
    if (source := trace.first("upgrade/from")) is None:
        raise NotApplicable("no older selected host left a session that it could reopen itself")
    if not seen.is_loaded:
        raise NotApplicable("the plugin does not load on this host at all")
    return trace, source["dsh"]


@check("upgrade")
def session_reopens(seen: Observed) -> Iterator[Finding]:
    """A session from the previous selected host reopens on this one."""
    trace, old = _upgrade(seen)
    if hosts_own := seen.trace("upgrade-control").first("scenario/failed"):
        raise NotApplicable(f"it fails without the plugin too: {hosts_own['error']}")
    return _reopens(seen, trace, f"a session written on {old} cannot be reopened")


@check("upgrade")
def plugin_still_loads(seen: Observed) -> Iterator[Finding]:
    """Installed on the previous selected host, the plugin still loads on this one."""
    trace, old = _upgrade(seen)
    for rows in trace.all("watch/rows")[:1]:
        if lost := [r for r in seen.packed["rows"] if r not in rows["active"] + rows["disabled"]]:
            cause = f"after an upgrade from {old} the host boots without {', '.join(lost)}"
            remedy = f"Make sure that peerDependencies and engines.dsh admit {seen.dsh}."
            yield Finding(True, cause, remedy, trace="upgrade")


@check("upgrade")
def no_silent_loss(seen: Observed) -> Iterator[Finding]:
    """What the plugin does on an older selected host, it does on this one."""
    _ = seen.finished
    comparable = [
        older
        for older in seen.older
        if older.is_loaded and older.tour.is_finished and not older.failed_turns
    ]
    if not comparable or seen.failed_turns:
        raise NotApplicable("it needs two selected hosts on which the plugin's turns complete")
    remedy = "See the api findings, or compare the hosts with `dsh-conformance diff`."
    for older in reversed(comparable):
        lost = older.effects_beyond(seen)
        if seen.injected_paragraphs and seen.injected_paragraphs < older.injected_paragraphs:
            missing = len(older.injected_paragraphs - seen.injected_paragraphs)
            lost.append(f"adds {missing} more paragraphs to the model's requests")
        if lost:
            yield Finding(True, f"on {older.dsh}, but not here, it {'; '.join(lost)}", remedy)
            break
    if gained := seen.effects_beyond(comparable[-1]):
        cause = f"here, but not on {comparable[-1].dsh}, it {'; '.join(gained)}"
        yield Finding(False, cause, "If that host is supported, make the plugin do it there too.")
