"""Every kind of record, with its fields. `nox -s docs` derives the types and the page from this.

Stored traces hold these names, so a kind or a field may be added, but never renamed.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any, Final

_Names = list[str]

COMMON_FIELDS: dict[str, type] = {
    "session": str,
    "call": str,
    "plugin": str,
    "at": str,
    "error": str,
}
"""Any record may have these: the labels of a session and a model call, a plugin's name, its file
and line, and the text of an error."""

EVENT: Final = "event:"
STORED: Final = "stored:"
SESSION_EVENTS = (
    *("turn/start", "turn/end", "step/start", "step/end", "user/message", "assistant/message"),
    *("assistant/attempt", "request/header", "request/", "tool/call", "tool/result", "todo/write"),
)
"""Those that rules name. A host may announce any other type too."""


@dataclass(frozen=True)
class RecordKind:
    meaning: str
    fields: dict[str, type]


KINDS: dict[str, RecordKind] = {}


def _kind(kind: str, meaning: str, /, **fields: type) -> None:
    KINDS[kind] = RecordKind(meaning, fields)


# fmt: off
_kind(EVENT, "A session announced an event; its type follows the colon.", seq=int, inSnapshot=bool,
      turn=int, step=int, reason=str, cause=str, code=str, source=str, message=str, callId=str)
_kind(STORED, "An event in a log file; its type follows the colon.", seq=int)

_kind("scenario/finished", "The scenario was played to its end.")
_kind("scenario/failed", "The scenario could not go on.", neverStarted=bool, deadline=bool,
      hostGone=bool, pastLimit=bool, byPlugin=bool, byTool=bool)
_kind("scenario/skipped", "The scenario does not apply here.")
_kind("scenario/degraded", "The host could play only a part of the scenario.")
_kind("scenario/repeated", "A second try stalled just as the first did, beside a steady control.")
_kind("form/begin", "The scenario plays its trigger again, in another form.", form=str)

_kind("probe/loaded", "The probe, or the named test plugin, was applied.")
_kind("probe/disposed", "The host disposed the probe.")
_kind("probe/finished", "The host's process is exiting.")
_kind("host/ready", "All rows have loaded.")
_kind("host/rows", "The rows of a profile that are neither active nor disabled.", profile=str,
      inactive=_Names)
_kind("host/said", "The host printed an error about the plugin.")
_kind("host/events", "The events that the host's files dispatch.", names=_Names)
_kind("process/drained", "The host had nothing left to do.")
_kind("process/signalled", "The host was sent a signal on purpose.", signal=str)
_kind("process/crashing", "The probe kills the host at a crash point.")
_kind("process/lingering", "The host outlived its disposal.", resources=_Names)
_kind("process/exit", "A process ended.", command=str, code=int, byItself=bool, orphans=_Names,
      flooded=bool)
_kind("guard/refused", "A write, connection or signal was refused.", via=str, address=str)
_kind("guard/admitted", "A server of the launch's own came up at a refused address.", address=str)

_kind("model/request", "The scripted model got a request.", wire=str, scripted=bool,
      markers=_Names, byPlugin=bool)
_kind("gate/released", "A held stream was let go on.")
_kind("hold/begin", "A listener or a disposer stopped at a hold.", hold=str)
_kind("hold/end", "It went on.", hold=str)

_kind("agent/created", "The host dispatched this event.", source=str, llm=bool)
_kind("agent/session-start", "The host dispatched this event.", source=str, llm=bool)
_kind("pre-step/enter", "The `agent/pre-step` waterfall began.", turn=int, step=int)
_kind("pre-step/exit", "It came to a decision.", turn=int, step=int, decision=str)
_kind("session/opened", "The probe created or resumed a session.", format=int)
_kind("session/idle", "The session's agent was idle.")
_kind("session/read", "A stored session was read.", events=int)
_kind("session/flush", "The host dispatched this event.", visible=int, endedTurn=int, reason=str)
_kind("turn/requested", "The probe sent a prompt.")
_kind("turn/cancelled", "The probe cancelled a turn.")
_kind("flush/called", "The probe called `sessions.flush`.", committed=int)
_kind("flush/returned", "That call returned.", participated=bool)
_kind("command/result", "A slash command ended.", command=str, result=str)
_kind("controller/prompt", "The probe prompted through `sessionController`.", mode=str, live=bool)
_kind("web/unopened", "The `web` profile could not open a session.")

_kind("listener/enter", "A wrapping listener was entered.", listener=str)
_kind("listener/exit", "It returned.", listener=str)
_kind("listener/appended", "A listener added a message to the step.")
_kind("listener/rejected", "A listener rejected the step.")
_kind("listener/cancelled", "A listener cancelled the turn.")
_kind("listener/threw", "A listener threw on purpose.", asynchronously=bool)
_kind("disposer/hanging", "A disposer began that never ends.")
_kind("plugin/applied", "A test plugin was applied.", llm=bool)
_kind("config/dumped", "`--dump-config` ran.", listsPlugin=bool)
_kind("service/provided", "The probe provided a service.")
_kind("service/lookup", "`ctx.get` was tried.", service=str, strict=bool, loose=bool)
_kind("service/compared", "`ctx.get` and an inject were tried.", service=str, got=bool,
      injected=bool, same=bool)

_kind("experiment/begin", "An experiment on the plugin API began.", form=str, steps=_Names)
_kind("experiment/end", "What it found, and the services and events that it used.", form=str,
      facts=dict[str, Any], touched=_Names)

_kind("llm/call", "The probe called `llm.stream`.")
_kind("llm/returned", "That call returned.", iterable=bool, thenable=bool)
_kind("llm/chunk", "The stream gave a chunk.", type=str, index=int, block=str, reason=str,
      code=str, fields=_Names, usage=_Names, inputTokens=int, outputTokens=int)
_kind("llm/abort", "The probe aborted the call.")
_kind("llm/threw", "The stream threw.")
_kind("llm/settled", "The stream is over.", signalReason=str)

_kind("log/file", "A session's log on disk.", name=str, mode=str, format=int, verdict=str,
      rules=_Names)
_kind("log/read", "Its events were read.", events=int, contiguous=bool, differing=int, sameCwd=bool)
_kind("log/torn", "Its last frame was cut.", verdict=str, openTurn=bool)
_kind("log/resumed", "It was resumed for a turn.", verdict=str, keptAll=bool)
_kind("log/second-writer", "Another process tried to resume it.", holder=str, refused=bool)
_kind("log/migrated", "A log of an older format was resumed.", isCurrent=bool, verdict=str,
      lost=int, untouched=bool)
_kind("cold/read", "The host read a stored session.", loaded=bool, turns=_Names)
_kind("tape/begun", "A tape was built.", format=int)
_kind("tape/stage", "The tape met one stage of the store.", stage=str, accepted=bool)
_kind("tape/read", "It was read back.", events=int, differing=int, developer=bool, sameCwd=bool,
      live=bool)
_kind("tape/resumed", "It was resumed.", live=bool)
_kind("compared/tape", "The host and `log` both read a generated log.", recipe=str, loaded=int,
      verdict=str, rule=str, events=int, open=bool)
_kind("surface/names", "Names that a plugin can depend on.", facet=str, owner=str, names=_Names)
_kind("runtime/feature", "A feature of Node was tried.", feature=str, worked=bool, answer=int,
      matches=int, word=int, prefix=int, secondLink=str, holds=str, otherLinkHolds=str,
      sourceRemains=bool, roundTrip=bool)

_kind("install/packed", "The plugin under test. Only older traces have `leftOut` here.",
      unbuilt=str, cloneIsUnbuilt=bool, hasClient=bool, skipsClient=bool, meantFor=_Names,
      profile=str, rows=_Names, patchProblem=str, bom=bool, scenarios=_Names, confinement=str,
      leftOut=_Names, repeated=_Names, changes=_Names, disables=_Names)
_kind("install/accepted", "An `[[accept]]` of its config.", id=str, reason=str, dsh=_Names,
      node=str, containing=str, only_bundled=bool)
_kind("install/gated", "The version gate refused a plugin, which then got an exemption.")
_kind("install/scripts-refused", "pnpm refused install scripts, so it was installed without them.")
_kind("install/failed", "A plugin could not be installed.")
_kind("install/done", "A plugin was installed.", rows=_Names, hostCopies=_Names)
_kind("upgrade/members", "The plugins that are booted together, and their rows.", names=_Names,
      rows=_Names)
_kind("upgrade/skipped", "The version gate left a plugin out of the boot.")
_kind("upgrade/conflict", "A smallest set of plugins that fails.", names=_Names, before=bool)
_kind("upgrade/log", "The host was asked to open a session log. One of its records may be to blame.",
      number=int, opens=bool, seq=int, type=str)
_kind("upgrade/from", "The home was made by this older host.", dsh=str)

_kind("tour/begin", "A step of the tour began.", step=str, usesTools=bool)
_kind("tour/turn", "The step's turn ended.", step=str, reason=str)
_kind("tour/offered", "The session's tools and commands.", tools=_Names, commands=_Names,
      skills=_Names, providers=_Names, settings=_Names)
_kind("tour/requests", "What reached the model, as hashes of paragraphs.", count=int,
      context=_Names, paragraphs=_Names, inFirst=_Names)
_kind("tour/tool", "A tool of the plugin's is about to be tried.", tool=str, takesObject=bool,
      takesNothing=bool)
_kind("tour/tool-waited", "It did not answer in time.", tool=str)
_kind("tour/answer", "A tool's answer: a hash of its wording, and which of its numbers are not 0.",
      tool=str, wording=str, numbers=list[bool], showsPrompts=bool)
_kind("tour/lost-call", "Its code calls a member that this host has lost.", member=str)
_kind("tour/setting", "A setting of the plugin's was written.", namespace=str)
_kind("tour/toolless", "While its tools ran, an agent's request offered no tool.")
_kind("tour/skill", "A skill of the plugin's was loaded.", skill=str)
_kind("tour/provider", "A turn on a provider of the plugin's ended.", provider=str, reason=str)
_kind("tour/route", "A route of the plugin's got a GET.", route=str, loggedIn=bool, status=int,
      showsPrompts=bool)
_kind("tour/history", "How often a number in the system prompt changed, and the most copies of a text.",
      count=int, ticks=int, copies=int)
_kind("tour/stopped", "How many turns started after the user's Stop.", turns=int)
_kind("tour/elsewhere", "What a session in another workspace was shown of the first.",
      showsPrompts=bool, showsFiles=bool)
_kind("tour/output", "What the host printed to standard output.", lines=int)
_kind("tour/restarted", "A row of the plugin's was unloaded and loaded again.", row=str)
_kind("tour/file", "A file was left in the home.", path=str, holds=_Names)
_kind("tour/left-out", "The plugin asked for files that were not packed.", leftOut=_Names)
_kind("story/expected", "An expectation of the plugin's own scenario.", step=int, what=str, met=bool)

_kind("subject/llm-call", "The plugin called the model.", provider=str, model=str)
_kind("subject/llm-end", "That call ended.", reason=str, code=str)
_kind("subject/call", "The plugin called a member that is spied on.", member=str, mode=str, to=str,
      refused=bool)
_kind("watch/unattached", "A part of the probe could not attach to this host.", part=str)
_kind("watch/rows", "The profile's rows.", all=_Names, active=_Names, disabled=_Names)
_kind("watch/fiber", "A fiber is pending or has failed.", row=str, own=bool, child=bool, state=str,
      waitsFor=_Names)
_kind("watch/listener", "The plugin added a listener, which calls what these hashes stand for.",
      event=str, calls=_Names)
_kind("watch/listener-ran", "It ran.", event=str)
_kind("watch/listener-threw", "It threw.", event=str)
_kind("watch/waterfall", "How often it called `next()`.", event=str, calls=int, nexts=int,
      entered=int, refusals=int)
_kind("watch/promised", "A listener that must return a stream returned a promise.", event=str)
_kind("watch/missing", "The plugin read a member that the host lacks.", member=str)
_kind("watch/missed-service", "`ctx.get` found no service, and the plugin did not get it later.",
      service=str, cameLater=bool)
_kind("watch/registered", "The plugin registered a command, a skill or the like.", what=str, name=str)
_kind("watch/blocked", "The plugin held up the event loop for more than a second.", by=str)
_kind("watch/route", "The plugin registered a route.", route=str)
_kind("watch/route-threw", "Its handler threw.", route=str)
_kind("watch/used", "It then used a member that replaces one.", member=str)
_kind("watch/host-threw", "A method of the host threw at the plugin.", member=str)
_kind("watch/companion-threw", "An error began in a companion's code.")
_kind("watch/logged", "The plugin logged a warning or an error.", level=str)
_kind("watch/skill-ignored", "The host could not read a SKILL.md that the plugin ships.")
_kind("watch/tool", "The plugin registered a tool.", tool=str)
_kind("watch/tool-threw", "The tool threw.", tool=str)
_kind("watch/tool-result", "A call of any tool ended.", tool=str, isError=bool, code=str)
_kind("watch/absent", "The plugin looked for a file of its own that is not there.", file=str)
_kind("watch/unhandled", "A rejection or an exception was not handled.")
_kind("watch/ends-process", "The plugin ended the process.")

_ENTRY: dict[str, type] = {"slot": str, "entry": str}
_kind("page/opened", "The web UI was loaded.", started=bool)
_kind("page/client", "Whether the page was told of the plugin's client, and that registered.",
      listed=bool, registered=bool, strangers=_Names)
_kind("page/factory-threw", "The client threw as it was loaded.")
_kind("page/missing", "It read an export that a module lacks.", module=str, name=str)
_kind("page/fiber", "The client's fiber, or another that is pending or has failed.", module=str,
      own=bool, child=bool, state=str, waitsFor=_Names)
_kind("page/slot-awaited", "The client waits for a slot.", slot=str)
_kind("page/slot-found", "That slot was declared.", slot=str)
_kind("page/entry", "The client registered an entry.", **_ENTRY)
_kind("page/entry-refused", "The slot refused it.", **_ENTRY)
_kind("page/entry-mounted", "It was rendered.", **_ENTRY)
_kind("page/entry-drawn", "It has put elements into the page, seen or not.", slot=str, entry=str)
_kind("page/entry-shown", "Something of it was on the screen.", **_ENTRY)
_kind("page/entry-crashed", "Any entry threw as it rendered.", **_ENTRY, own=bool)
_kind("page/error", "An error in the page was not caught.")
_kind("page/logged", "A programming error was given to the console.")
_kind("page/call", "A call of the client's was answered, or any call failed.", path=str, method=str,
      status=int)
_kind("page/own-path", "The plugin's server half names a path that was not served.", path=str)
_kind("page/composer", "Whether something lies over the composer.", covered=bool, **_ENTRY,
      element=str, canBeClosed=bool)
_kind("page/turn", "A prompt was typed.", when=str, ended=bool, shown=bool)
_kind("page/pressed", "A button of the plugin's was pressed.", **_ENTRY, number=int)
_kind("page/fact", "What the page's canary found.", name=str, value=str)
_kind("page/screenshot", "An entry, or with no slot the page, as a JPEG in Base64.", **_ENTRY, jpeg=str)

_kind("memory/found", "Where a fact has got to.", fact=str, when=str, stored=bool, calls=int,
      notes=int, jobs=int, recalled=bool)
_kind("memory/kept", "Whether a text was stored, distilled or recalled.", what=str, stored=bool,
      sent=bool, recalled=bool, paths=_Names)
_kind("memory/left-out", "The part of a scenario that is about a policy does not apply.", policy=str)
_kind("memory/cut", "The end of a note was not recalled.")
_kind("memory/recalled", "How often a fact was in a request.", fact=str, when=str, times=int,
      inNoMessage=bool)
_kind("memory/injected", "What was added to a request.", when=str, facts=int, whole=bool,
      codePoints=int)
_kind("memory/policy", "What the manifest declares.", attempts=int, backoffMs=int, brief=int,
      perPrompt=int)
_kind("memory/job-file", "The file of a job.", untouched=bool, saysTimeout=bool, saysAborted=bool)
_kind("memory/searched", "The search tool answered.", by=str, hit=bool, readsAsEmpty=bool)
_kind("memory/listed", "The tool that lists jobs answered.", namesCorruptJob=bool)
_kind("memory/receipts", "Receipts were counted.", new=int)
_kind("memory/escaped", "Files outside the notes' folder were counted.", files=int)
_kind("memory/edited", "A note was edited as a person would.")
_kind("memory/edit", "That edit was looked for.", survives=bool)
_kind("memory/loaded", "The plugin's rows are active.")
_kind("memory/told", "The plugin was told a fact.")
_kind("memory/rerouted", "The session changed its model.")
_kind("memory/restarted", "A new host started in the same home.", routed=bool)
_kind("memory/unplugged", "The notes were made unreadable.")
_kind("observer/case", "A case began.", case=str)
_kind("observer/spawned", "The observer was asked to spawn a session.", case=str, ok=bool, code=str,
      stored=bool, marked=bool, paired=bool)
_kind("observer/inherited", "What that session inherited.", cwd=bool, model=str)
# fmt: on


class UndeclaredError(LookupError):
    """The code names a kind of record, or a field, that this module does not declare."""


def is_prefix(kind: str) -> bool:
    return kind.endswith((":", "/"))


@cache
def fields_of(kind: str) -> frozenset[str] | None:
    """None if no such kind is declared. A prefix has the fields of all the kinds that it begins."""
    family = kind[: kind.index(":") + 1] if ":" in kind else kind
    matching = [k for k in KINDS if k == family or (is_prefix(family) and k.startswith(family))]
    if not matching:
        return None
    return frozenset(COMMON_FIELDS).union(*(KINDS[name].fields for name in matching))


def require_declared(kind: str, *fields: str) -> None:
    declared = fields_of(kind)
    if declared is None:
        raise UndeclaredError(f"there is no kind of record {kind!r}")
    if unknown := [name for name in fields if name not in declared]:
        raise UndeclaredError(f"a record of the kind {kind!r} has no field {unknown[0]!r}")
