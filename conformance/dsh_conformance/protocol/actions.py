"""What the tool can ask of the probe. Each class is a request, and its type argument the reply."""

from typing import Any, ClassVar, Generic, Literal, TypeVar, get_args

from msgspec import Struct

Reply = TypeVar("Reply")
Json = dict[str, Any]
Form = Literal[
    "plain",
    "async",
    "prepended",
    "one-of-several",
    "on-the-agent",
    "first-turn",
    "later-turn",
    "child-session",
]
ListenerForm = Literal["plain", "async", "prepended", "one-of-several", "on-the-agent"]
HookName = Literal[
    "hold-pre-step",
    "wrap-pre-step",
    "append",
    "reject",
    "cancel",
    "call-model",
    "reroute",
    "throw-on-event",
    "hold-flush",
    "watch-answer",
    "ask-approval",
    "hold-disposer",
    "hang-disposer",
]


class Action(Struct, Generic[Reply], frozen=True, rename="camel", omit_defaults=True):
    __orig_bases__: ClassVar[tuple[Any, ...]]

    @classmethod
    def reply_type(cls) -> Any:
        return get_args(cls.__orig_bases__[0])[0]


class Ping(Action[None], frozen=True):
    """Answers at once."""


class Detach(Action[None], frozen=True):
    """Stops keeping the host's process alive."""


class Reset(Action[None], frozen=True):
    """Closes the sessions and removes the hooks of the last scenario."""


class HookInstall(Action[None], frozen=True):
    """Adds a listener that acts on one session as a plugin's might."""

    hook: HookName
    session: str
    name: str | None = None
    text: str | None = None
    plugin_source: bool = False
    model: str | None = None
    after: str | None = None
    asynchronously: bool | None = None
    call: str | None = None
    prompt: str | None = None
    form: ListenerForm = "plain"
    step: int | None = None


class HookRemoveAll(Action[None], frozen=True):
    """Removes the listeners that were added so far."""


class Experiment(Action[Json | None], frozen=True):
    """Carries out an experiment of `probes/api` in each form. Gives the facts that it found last."""

    area: str
    name: str
    forms: list[Form]
    steps: list[str] | None = None


class HoldReached(Action[None], frozen=True):
    """Waits until a listener or a disposer has stopped at this hold."""

    name: str


class HoldRelease(Action[None], frozen=True):
    """Lets it go on."""

    name: str


class HostReady(Action[list[str] | None], frozen=True):
    """Waits until all rows have loaded. Gives their ids, or nothing if the boot failed."""


class HostActiveRows(Action[list[str]], frozen=True):
    """Gives the ids of the rows that are active, or that are disabled on purpose."""


class HostDisposed(Action[None], frozen=True):
    """Waits until the plugin tree is disposed."""


class HostExit(Action[None], frozen=True):
    """Has the host end as a headless run does."""


class ServiceGone(Action[None], frozen=True):
    """Waits until the host has disposed this service."""

    name: str


class ServiceLookUp(Action[None], frozen=True):
    """Records whether a strict and a loose `ctx.get` find the service."""

    name: str


class ServiceInjectLate(Action[None], frozen=True):
    """Loads a plugin that needs a service, and only then provides that."""

    needs: Literal["list", "object", "among-others"] = "list"


class ServiceHas(Action[bool], frozen=True):
    """Says whether the host has the service."""

    name: str


class ServiceCompare(Action[None], frozen=True):
    """Records whether `ctx.get` and an inject find the same service."""

    name: str


class Route(Struct, frozen=True):
    """A provider and one of its models."""

    provider: str
    model: str


class LlmStart(Action[None], frozen=True):
    """Begins a call of `llm.stream` from a bare timer. A timeout of 0 fires before the call."""

    call: str
    prompt: str
    route: Route | None = None
    max_tokens: int | None = None
    timeout_ms: int | None = None
    abort_at_once: bool = False
    abort_on_dispose: bool = False
    abort_on_delta: bool = False
    captured: bool = False
    without_signal: bool = False
    session_id: str | None = None


class LlmStreaming(Action[None], frozen=True):
    """Waits for the call's first delta, or for its end."""

    call: str


class LlmSettled(Action[None], frozen=True):
    """Waits for the call's end."""

    call: str


class LlmCapture(Action[None], frozen=True):
    """Keeps a handle of the `llm` service for a later call with `captured`."""


class SessionOpen(Action[str], frozen=True):
    """Creates or resumes a session under this label, and gives its id. An empty `cwd` is none."""

    session: str
    parent: str | None = None
    resume: str | None = None
    cwd: str | None = None
    route: dict[str, str] | None = None


class SessionLogTurn(Action[None], frozen=True):
    """Appends a completed turn for which no request was made, as an import would."""

    session: str
    prompt: str
    answer: str


class SessionSend(Action[None], frozen=True):
    """Sends a prompt."""

    session: str
    prompt: str


class SessionSendImage(Action[None], frozen=True):
    """Sends a prompt with an image attached."""

    session: str
    prompt: str


class SubagentRun(Action[str], frozen=True):
    """Runs a child of the session to its end, and gives the reason why it stopped."""

    session: str
    prompt: str


class SessionIdle(Action[None], frozen=True):
    """Waits until the session's agent is idle."""

    session: str


class SessionReachOrIdle(Action[None], frozen=True):
    """Waits until the hold is reached or the agent is idle."""

    session: str
    name: str


class SessionCancel(Action[None], frozen=True):
    """Cancels the turn as a user would."""

    session: str


class SessionRead(Action[None], frozen=True):
    """Reads a stored session, as the host does before it shows or resumes one."""

    id: str


class SessionStored(Action[Json | None], frozen=True):
    """Gives a stored session's `cwd` and `title`."""

    id: str


class AgentIdle(Action[None], frozen=True):
    """Waits for an agent that the probe did not open."""

    id: str


class ControllerPrompt(Action[None], frozen=True):
    """Prompts a session through `sessionController`."""

    id: str
    mode: str
    text: str


class CommandRun(Action[str | None], frozen=True):
    """Runs a slash command. Gives `success`, `error` or `threw`, or nothing if it is unknown."""

    session: str
    line: str


class Offers(Struct, frozen=True):
    """What a session has besides tools. Each command comes with its usage hint."""

    commands: dict[str, str]
    skills: list[str]
    providers: list[str]
    settings: list[str]


class OffersList(Action[Offers], frozen=True):
    """Gives the session's commands, skills, model providers and namespaces of settings."""

    session: str


class SkillLoad(Action[None], frozen=True):
    """Records whether the skill can be loaded."""

    session: str
    name: str


class ProviderModel(Action[str | None], frozen=True):
    """Gives the provider's first model, or records why there is none."""

    provider: str


class SettingsWrite(Action[None], frozen=True):
    """Changes one of the namespace's settings, and changes it back."""

    namespace: str


class WebPrepare(Action[str], frozen=True):
    """Makes the directory a workspace of the web UI, and gives the URL that logs a browser in."""

    workspace: str


class UserAgrees(Action[None], frozen=True):
    """From now on approvals are given, and questions get their first option or this text."""

    text: str


class RouteRequest(Action[None], frozen=True):
    """Records the answers to a GET, logged in and not, and whether they hold the word."""

    path: str
    word: str


class SubjectRestart(Action[None], frozen=True):
    """Unloads each of the plugin's rows, and loads it again."""


class ToolList(Action[Json], frozen=True):
    """Gives the parameters of each tool that the session has, offered to the model or not."""

    session: str


class ToolExecute(Action[Any], frozen=True):
    """Calls a tool without the model, and gives its value."""

    session: str
    name: str
    args: Json


class FlushStart(Action[None], frozen=True):
    """Begins `sessions.flush`, after injecting a message if one is given."""

    session: str
    inject: str | None = None
    copy_logs_to: str | None = None


class FlushReturned(Action[None], frozen=True):
    """Waits for that flush."""

    session: str


class StorageFormat(Action[int], frozen=True):
    """Gives the log format that the host writes."""


class StorageWriteTape(Action[bool], frozen=True):
    """Writes events straight to the store. Says whether every stage took them."""

    id: str
    cwd: str
    events: list[Json]


class StorageIsLive(Action[bool], frozen=True):
    """Says whether the session is in memory."""

    id: str


class StorageCommitted(Action[list[Json]], frozen=True):
    """Gives the session's committed events."""

    session: str


class ColdRead(Struct, frozen=True):
    """What `sessionQuery.readSession` gave."""

    error: str | None = None
    count: int | None = None
    cwd: str | None = None
    events: list[Json] = []
    ms: float = 0


class StorageColdRead(Action[ColdRead], frozen=True):
    """Reads a stored session with no agent."""

    id: str
    with_events: bool


class StorageCrashAt(Action[None], frozen=True):
    """Kills the host when the session announces an event of this type."""

    session: str
    type: str


class SurfaceWatch(Action[None], frozen=True):
    """Begins to collect the fields of events and chunks."""


class SurfaceRead(Action[None], frozen=True):
    """Records the host's names. `modules` has the URLs of packages that a probe cannot import."""

    session: str
    modules: dict[str, str]


class SurfaceReadProfile(Action[None], frozen=True):
    """Records the services, their members and the rows of the profile that is running."""


class SubjectSettle(Action[None], frozen=True):
    """Waits until the plugin has no model call, file operation or timer within `horizon` ms."""

    horizon: int | None = None


class SubjectExpireTimeouts(Action[None], frozen=True):
    """Fires the plugin's timeouts now."""


class SubjectCrashAt(Action[None], frozen=True):
    """Kills the host the moment that a file matching the pattern holds the text."""

    root: str
    pattern: str
    text: str


class SubjectDeafenAtTurnEnd(Action[None], frozen=True):
    """Keeps all events from the plugin from the next `turn/end` on, as if the host had died."""


class SubjectSpy(Action[None], frozen=True):
    """Records the plugin's calls of these members from now on."""

    session: str
    members: list[str]


class SubjectSabotage(Action[None], frozen=True):
    """Makes the plugin's calls of each member go wrong in the named way."""

    wanted: dict[str, str]


class WatchReport(Action[None], frozen=True):
    """Records the state of every row and fiber, and of the plugin's waterfall listeners."""


class Alive(Struct, frozen=True):
    """The kinds of Node's active resources, and where the plugin set a timer among them."""

    resources: list[str]
    at: str | None = None


class WatchWhatIsAlive(Action[Alive], frozen=True):
    """Says what keeps the process from ending."""
