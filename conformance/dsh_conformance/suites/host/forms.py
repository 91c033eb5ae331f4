"""A scenario plays its trigger in the usual form, and then in further ones.

Each further form begins with a `form/begin` record, and a contract is due on each part of the trace.
Snapshots hold only the usual form. `--live` plays no other, since forms do not depend on the model.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from dsh_conformance.engine.area import Area, Assertion
from dsh_conformance.engine.assertions import Violated, expect, given, given_all
from dsh_conformance.engine.rule import Inconclusive
from dsh_conformance.engine.scenario import Scenario
from dsh_conformance.launch.host import Host, Session
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.actions import ListenerForm
from dsh_conformance.protocol.kinds import Kind
from dsh_conformance.protocol.trace import Record, Trace

FURTHER_LISTENERS: tuple[ListenerForm, ...] = (
    "async",
    "prepended",
    "on-the-agent",
    "one-of-several",
)


class AreaOfForms(Area):
    def add(
        self,
        name: str,
        promise: str,
        scenarios: tuple[Scenario, ...],
        assertion: Assertion,
        source: str | None = None,
    ) -> None:
        super().add(name, promise, scenarios, partial(_in_each_form, assertion), source)


def _in_each_form(assertion: Assertion, trace: Trace) -> None:
    """A violation in any form outranks a doubt in another."""
    doubts = []
    for part in _cut(trace, trace.all("form/begin")):
        begun = part.first("form/begin")
        where = f" ({begun['form']})" if begun else ""
        try:
            assertion(
                part.only("session", begun["session"]) if begun and begun["session"] else part
            )
        except Violated as violation:
            raise Violated(f"{violation}{where}", violation.records) from None
        except Inconclusive as doubt:
            doubts.append(Inconclusive(f"{doubt}{where}"))
    if doubts:
        raise doubts[0]


def _cut(trace: Trace, before: Sequence[Record]) -> list[Trace]:
    bounds = [0, *map(trace.records.index, before), len(trace.records)]
    return [Trace(trace.scenario, trace.records[start:end]) for start, end in pairwise(bounds)]


def turns_of(trace: Trace) -> list[Trace]:
    """One part for each prompt that was sent. The first also has what came before it."""
    return _cut(trace, trace.all("turn/requested")[1:])


def form_of(trace: Trace) -> str | None:
    begun = trace.first("form/begin")
    return str(begun["form"]) if begun else None


def begin(host: Host, form: str, session: str | None = None) -> None:
    """With ``session``, late records of other sessions are no part of the form."""
    host.note("form/begin", form=form, session=session)
    host.call(actions.HookRemoveAll())


def later_in_child(host: Host, parent: Session) -> Session:
    """Begins a form in a child session that has had a turn."""
    begin(host, "later turn of a child session", "child")
    child = host.open("child", parent=parent.id)
    child.turn(host.script.prompt())
    return child


def root_then_child(host: Host) -> Iterator[Session]:
    root = host.open()
    yield root
    if not host.script.is_live:
        yield later_in_child(host, root)


def listener_turns(host: Host) -> Iterator[tuple[Session, ListenerForm, str | None]]:
    """For each turn to play: its session, the form of its listener, and the name of the whole form."""
    root = host.open()
    yield root, "plain", None
    if host.script.is_live:
        return
    session = root
    for listener in FURTHER_LISTENERS:
        in_child = listener == FURTHER_LISTENERS[-1]
        form = f"{listener} listener, {'child session' if in_child else 'later turn'}"
        begin(host, form, "child" if in_child else root.label)
        if in_child:
            session = host.open("child", parent=root.id)
        yield session, listener, form


def hold_in_each_form(
    host: Host,
    hold: Callable[[Session, ListenerForm], None],
    finish: Callable[[Session], None],
) -> None:
    """``hold`` runs a session into a hold named after the listener's form.

    The further forms have a session each, so that they can share the bystander's turn.
    """
    root, bystander = host.open(), host.open("bystander")

    def play(sessions: dict[ListenerForm, Session]) -> None:
        for form, session in sessions.items():
            hold(session, form)
            host.call(actions.SessionReachOrIdle(session.label, form))
        bystander.turn(host.script.prompt())
        for form, session in sessions.items():
            host.release(form)
            finish(session)

    play({"plain": root})
    if not host.script.is_live:
        begin(host, "further listeners, each in its own session")
        play(
            {
                "async": root,
                "prepended": host.open("second"),
                "on-the-agent": host.open("third"),
                "one-of-several": host.open("child", parent=root.id),
            }
        )


def releases(trace: Trace, trigger: Kind) -> Iterator[tuple[Record, Trace]]:
    """For each session that was held through the bystander's turn: the release, and its records."""
    passed = given(trace, "event:turn/end", session="bystander")
    for label in dict.fromkeys(record["session"] for record in given_all(trace, trigger)):
        if label != "bystander":
            own = trace.only("session", label)
            expect(own, "hold/begin")
            given(own.before(passed), "hold/begin")
            yield given(own, "hold/end"), own
