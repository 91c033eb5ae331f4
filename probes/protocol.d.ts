// Generated from conformance/dsh_conformance/protocol by: nox -s docs

export type Allowed = { host: string; port: number | null; resolved: string[] }
export type KnownPlugin = { name: string; folder: string }
export type Watch = { subject: KnownPlugin[]; companions: KnownPlugin[]; rows: string[]; replacements: string[] }
export type Launch = { trace: string; stacks: string; root: string; allow: Allowed[]; serverList: string | null; watch: Watch | null }
export type Ping = {}
export type Detach = {}
export type Reset = {}
export type HookInstall = { hook: 'append' | 'ask-approval' | 'call-model' | 'cancel' | 'hang-disposer' | 'hold-disposer' | 'hold-flush' | 'hold-pre-step' | 'reject' | 'reroute' | 'throw-on-event' | 'watch-answer' | 'wrap-pre-step'; session: string; name?: string; text?: string; pluginSource?: boolean; model?: string; after?: string; asynchronously?: boolean; call?: string; prompt?: string; form?: 'async' | 'on-the-agent' | 'one-of-several' | 'plain' | 'prepended'; step?: number }
export type HookRemoveAll = {}
export type Experiment = { area: string; name: string; forms: 'async' | 'child-session' | 'first-turn' | 'later-turn' | 'on-the-agent' | 'one-of-several' | 'plain' | 'prepended'[]; steps?: string[] }
export type HoldReached = { name: string }
export type HoldRelease = { name: string }
export type HostReady = {}
export type HostActiveRows = {}
export type HostDisposed = {}
export type HostExit = {}
export type ServiceGone = { name: string }
export type ServiceLookUp = { name: string }
export type ServiceInjectLate = { needs?: 'among-others' | 'list' | 'object' }
export type ServiceHas = { name: string }
export type ServiceCompare = { name: string }
export type Route = { provider: string; model: string }
export type LlmStart = { call: string; prompt: string; route?: Route; maxTokens?: number; timeoutMs?: number; abortAtOnce?: boolean; abortOnDispose?: boolean; abortOnDelta?: boolean; captured?: boolean; withoutSignal?: boolean; sessionId?: string }
export type LlmStreaming = { call: string }
export type LlmSettled = { call: string }
export type LlmCapture = {}
export type SessionOpen = { session: string; parent?: string; resume?: string; cwd?: string; route?: Record<string, string> }
export type SessionLogTurn = { session: string; prompt: string; answer: string }
export type SessionSend = { session: string; prompt: string }
export type SessionSendImage = { session: string; prompt: string }
export type SubagentRun = { session: string; prompt: string }
export type SessionIdle = { session: string }
export type SessionReachOrIdle = { session: string; name: string }
export type SessionCancel = { session: string }
export type SessionRead = { id: string }
export type SessionStored = { id: string }
export type AgentIdle = { id: string }
export type ControllerPrompt = { id: string; mode: string; text: string }
export type CommandRun = { session: string; line: string }
export type Offers = { commands: Record<string, string>; skills: string[]; providers: string[]; settings: string[] }
export type OffersList = { session: string }
export type SkillLoad = { session: string; name: string }
export type ProviderModel = { provider: string }
export type SettingsWrite = { namespace: string }
export type WebPrepare = { workspace: string }
export type UserAgrees = { text: string }
export type RouteRequest = { path: string; word: string }
export type SubjectRestart = {}
export type ToolList = { session: string }
export type ToolExecute = { session: string; name: string; args: Record<string, any> }
export type FlushStart = { session: string; inject?: string; copyLogsTo?: string }
export type FlushReturned = { session: string }
export type StorageFormat = {}
export type StorageWriteTape = { id: string; cwd: string; events: Record<string, any>[] }
export type StorageIsLive = { id: string }
export type StorageCommitted = { session: string }
export type ColdRead = { error?: string; count?: number; cwd?: string; events?: Record<string, any>[]; ms?: number }
export type StorageColdRead = { id: string; withEvents: boolean }
export type StorageCrashAt = { session: string; type: string }
export type SurfaceWatch = {}
export type SurfaceRead = { session: string; modules: Record<string, string> }
export type SurfaceReadProfile = {}
export type SubjectSettle = { horizon?: number }
export type SubjectExpireTimeouts = {}
export type SubjectCrashAt = { root: string; pattern: string; text: string }
export type SubjectDeafenAtTurnEnd = {}
export type SubjectSpy = { session: string; members: string[] }
export type SubjectSabotage = { wanted: Record<string, string> }
export type WatchReport = {}
export type Alive = { resources: string[]; at?: string }
export type WatchWhatIsAlive = {}

export interface Actions {
  Ping(args: Ping): void | null | Promise<void | null>
  Detach(args: Detach): void | null | Promise<void | null>
  Reset(args: Reset): void | null | Promise<void | null>
  HookInstall(args: HookInstall): void | null | Promise<void | null>
  HookRemoveAll(args: HookRemoveAll): void | null | Promise<void | null>
  Experiment(args: Experiment): Record<string, any> | void | null | Promise<Record<string, any> | void | null>
  HoldReached(args: HoldReached): void | null | Promise<void | null>
  HoldRelease(args: HoldRelease): void | null | Promise<void | null>
  HostReady(args: HostReady): string[] | void | null | Promise<string[] | void | null>
  HostActiveRows(args: HostActiveRows): string[] | Promise<string[]>
  HostDisposed(args: HostDisposed): void | null | Promise<void | null>
  HostExit(args: HostExit): void | null | Promise<void | null>
  ServiceGone(args: ServiceGone): void | null | Promise<void | null>
  ServiceLookUp(args: ServiceLookUp): void | null | Promise<void | null>
  ServiceInjectLate(args: ServiceInjectLate): void | null | Promise<void | null>
  ServiceHas(args: ServiceHas): boolean | Promise<boolean>
  ServiceCompare(args: ServiceCompare): void | null | Promise<void | null>
  LlmStart(args: LlmStart): void | null | Promise<void | null>
  LlmStreaming(args: LlmStreaming): void | null | Promise<void | null>
  LlmSettled(args: LlmSettled): void | null | Promise<void | null>
  LlmCapture(args: LlmCapture): void | null | Promise<void | null>
  SessionOpen(args: SessionOpen): string | Promise<string>
  SessionLogTurn(args: SessionLogTurn): void | null | Promise<void | null>
  SessionSend(args: SessionSend): void | null | Promise<void | null>
  SessionSendImage(args: SessionSendImage): void | null | Promise<void | null>
  SubagentRun(args: SubagentRun): string | Promise<string>
  SessionIdle(args: SessionIdle): void | null | Promise<void | null>
  SessionReachOrIdle(args: SessionReachOrIdle): void | null | Promise<void | null>
  SessionCancel(args: SessionCancel): void | null | Promise<void | null>
  SessionRead(args: SessionRead): void | null | Promise<void | null>
  SessionStored(args: SessionStored): Record<string, any> | void | null | Promise<Record<string, any> | void | null>
  AgentIdle(args: AgentIdle): void | null | Promise<void | null>
  ControllerPrompt(args: ControllerPrompt): void | null | Promise<void | null>
  CommandRun(args: CommandRun): string | void | null | Promise<string | void | null>
  OffersList(args: OffersList): Offers | Promise<Offers>
  SkillLoad(args: SkillLoad): void | null | Promise<void | null>
  ProviderModel(args: ProviderModel): string | void | null | Promise<string | void | null>
  SettingsWrite(args: SettingsWrite): void | null | Promise<void | null>
  WebPrepare(args: WebPrepare): string | Promise<string>
  UserAgrees(args: UserAgrees): void | null | Promise<void | null>
  RouteRequest(args: RouteRequest): void | null | Promise<void | null>
  SubjectRestart(args: SubjectRestart): void | null | Promise<void | null>
  ToolList(args: ToolList): Record<string, any> | Promise<Record<string, any>>
  ToolExecute(args: ToolExecute): any | Promise<any>
  FlushStart(args: FlushStart): void | null | Promise<void | null>
  FlushReturned(args: FlushReturned): void | null | Promise<void | null>
  StorageFormat(args: StorageFormat): number | Promise<number>
  StorageWriteTape(args: StorageWriteTape): boolean | Promise<boolean>
  StorageIsLive(args: StorageIsLive): boolean | Promise<boolean>
  StorageCommitted(args: StorageCommitted): Record<string, any>[] | Promise<Record<string, any>[]>
  StorageColdRead(args: StorageColdRead): ColdRead | Promise<ColdRead>
  StorageCrashAt(args: StorageCrashAt): void | null | Promise<void | null>
  SurfaceWatch(args: SurfaceWatch): void | null | Promise<void | null>
  SurfaceRead(args: SurfaceRead): void | null | Promise<void | null>
  SurfaceReadProfile(args: SurfaceReadProfile): void | null | Promise<void | null>
  SubjectSettle(args: SubjectSettle): void | null | Promise<void | null>
  SubjectExpireTimeouts(args: SubjectExpireTimeouts): void | null | Promise<void | null>
  SubjectCrashAt(args: SubjectCrashAt): void | null | Promise<void | null>
  SubjectDeafenAtTurnEnd(args: SubjectDeafenAtTurnEnd): void | null | Promise<void | null>
  SubjectSpy(args: SubjectSpy): void | null | Promise<void | null>
  SubjectSabotage(args: SubjectSabotage): void | null | Promise<void | null>
  WatchReport(args: WatchReport): void | null | Promise<void | null>
  WatchWhatIsAlive(args: WatchWhatIsAlive): Alive | Promise<Alive>
}

type Common = { session?: string; call?: string; plugin?: string; at?: string; error?: string }

export interface Records {
  [kind: `event:${string}`]: Common & { seq?: number; inSnapshot?: boolean; turn?: number; step?: number; reason?: string; cause?: string; code?: string; source?: string; message?: string; callId?: string }
  [kind: `stored:${string}`]: Common & { seq?: number }
  'scenario/finished': Common
  'scenario/failed': Common & { neverStarted?: boolean; deadline?: boolean; hostGone?: boolean; pastLimit?: boolean; byPlugin?: boolean; byTool?: boolean }
  'scenario/skipped': Common
  'scenario/degraded': Common
  'scenario/repeated': Common
  'form/begin': Common & { form?: string }
  'probe/loaded': Common
  'probe/disposed': Common
  'probe/finished': Common
  'host/ready': Common
  'host/rows': Common & { profile?: string; inactive?: string[] }
  'host/said': Common
  'host/events': Common & { names?: string[] }
  'process/drained': Common
  'process/signalled': Common & { signal?: string }
  'process/crashing': Common
  'process/lingering': Common & { resources?: string[] }
  'process/exit': Common & { command?: string; code?: number; byItself?: boolean; orphans?: string[]; flooded?: boolean }
  'guard/refused': Common & { via?: string; address?: string }
  'guard/admitted': Common & { address?: string }
  'model/request': Common & { wire?: string; scripted?: boolean; markers?: string[]; byPlugin?: boolean }
  'gate/released': Common
  'hold/begin': Common & { hold?: string }
  'hold/end': Common & { hold?: string }
  'agent/created': Common & { source?: string; llm?: boolean }
  'agent/session-start': Common & { source?: string; llm?: boolean }
  'pre-step/enter': Common & { turn?: number; step?: number }
  'pre-step/exit': Common & { turn?: number; step?: number; decision?: string }
  'session/opened': Common & { format?: number }
  'session/idle': Common
  'session/read': Common & { events?: number }
  'session/flush': Common & { visible?: number; endedTurn?: number; reason?: string }
  'turn/requested': Common
  'turn/cancelled': Common
  'flush/called': Common & { committed?: number }
  'flush/returned': Common & { participated?: boolean }
  'command/result': Common & { command?: string; result?: string }
  'controller/prompt': Common & { mode?: string; live?: boolean }
  'web/unopened': Common
  'listener/enter': Common & { listener?: string }
  'listener/exit': Common & { listener?: string }
  'listener/appended': Common
  'listener/rejected': Common
  'listener/cancelled': Common
  'listener/threw': Common & { asynchronously?: boolean }
  'disposer/hanging': Common
  'plugin/applied': Common & { llm?: boolean }
  'config/dumped': Common & { listsPlugin?: boolean }
  'service/provided': Common
  'service/lookup': Common & { service?: string; strict?: boolean; loose?: boolean }
  'service/compared': Common & { service?: string; got?: boolean; injected?: boolean; same?: boolean }
  'experiment/begin': Common & { form?: string; steps?: string[] }
  'experiment/end': Common & { form?: string; facts?: Record<string, any>; touched?: string[] }
  'llm/call': Common
  'llm/returned': Common & { iterable?: boolean; thenable?: boolean }
  'llm/chunk': Common & { type?: string; index?: number; block?: string; reason?: string; code?: string; fields?: string[]; usage?: string[]; inputTokens?: number; outputTokens?: number }
  'llm/abort': Common
  'llm/threw': Common
  'llm/settled': Common & { signalReason?: string }
  'log/file': Common & { name?: string; mode?: string; format?: number; verdict?: string; rules?: string[] }
  'log/read': Common & { events?: number; contiguous?: boolean; differing?: number; sameCwd?: boolean }
  'log/torn': Common & { verdict?: string; openTurn?: boolean }
  'log/resumed': Common & { verdict?: string; keptAll?: boolean }
  'log/second-writer': Common & { holder?: string; refused?: boolean }
  'log/migrated': Common & { isCurrent?: boolean; verdict?: string; lost?: number; untouched?: boolean }
  'cold/read': Common & { loaded?: boolean; turns?: string[] }
  'tape/begun': Common & { format?: number }
  'tape/stage': Common & { stage?: string; accepted?: boolean }
  'tape/read': Common & { events?: number; differing?: number; developer?: boolean; sameCwd?: boolean; live?: boolean }
  'tape/resumed': Common & { live?: boolean }
  'compared/tape': Common & { recipe?: string; loaded?: number; verdict?: string; rule?: string; events?: number; open?: boolean }
  'surface/names': Common & { facet?: string; owner?: string; names?: string[] }
  'runtime/feature': Common & { feature?: string; worked?: boolean; answer?: number; matches?: number; word?: number; prefix?: number; secondLink?: string; holds?: string; otherLinkHolds?: string; sourceRemains?: boolean; roundTrip?: boolean }
  'install/packed': Common & { unbuilt?: string; cloneIsUnbuilt?: boolean; hasClient?: boolean; skipsClient?: boolean; meantFor?: string[]; profile?: string; rows?: string[]; patchProblem?: string; bom?: boolean; scenarios?: string[]; confinement?: string; leftOut?: string[]; repeated?: string[]; changes?: string[]; disables?: string[] }
  'install/accepted': Common & { id?: string; reason?: string; dsh?: string[]; node?: string; containing?: string; only_bundled?: boolean }
  'install/gated': Common
  'install/scripts-refused': Common
  'install/failed': Common
  'install/done': Common & { rows?: string[]; hostCopies?: string[] }
  'upgrade/members': Common & { names?: string[]; rows?: string[] }
  'upgrade/skipped': Common
  'upgrade/conflict': Common & { names?: string[]; before?: boolean }
  'upgrade/log': Common & { number?: number; opens?: boolean; seq?: number; type?: string }
  'upgrade/from': Common & { dsh?: string }
  'tour/begin': Common & { step?: string; usesTools?: boolean }
  'tour/turn': Common & { step?: string; reason?: string }
  'tour/offered': Common & { tools?: string[]; commands?: string[]; skills?: string[]; providers?: string[]; settings?: string[] }
  'tour/requests': Common & { count?: number; context?: string[]; paragraphs?: string[]; inFirst?: string[] }
  'tour/tool': Common & { tool?: string; takesObject?: boolean; takesNothing?: boolean }
  'tour/tool-waited': Common & { tool?: string }
  'tour/answer': Common & { tool?: string; wording?: string; numbers?: boolean[]; showsPrompts?: boolean }
  'tour/lost-call': Common & { member?: string }
  'tour/setting': Common & { namespace?: string }
  'tour/toolless': Common
  'tour/skill': Common & { skill?: string }
  'tour/provider': Common & { provider?: string; reason?: string }
  'tour/route': Common & { route?: string; loggedIn?: boolean; status?: number; showsPrompts?: boolean }
  'tour/history': Common & { count?: number; ticks?: number; copies?: number }
  'tour/stopped': Common & { turns?: number }
  'tour/elsewhere': Common & { showsPrompts?: boolean; showsFiles?: boolean }
  'tour/output': Common & { lines?: number }
  'tour/restarted': Common & { row?: string }
  'tour/file': Common & { path?: string; holds?: string[] }
  'tour/left-out': Common & { leftOut?: string[] }
  'story/expected': Common & { step?: number; what?: string; met?: boolean }
  'subject/llm-call': Common & { provider?: string; model?: string }
  'subject/llm-end': Common & { reason?: string; code?: string }
  'subject/call': Common & { member?: string; mode?: string; to?: string; refused?: boolean }
  'watch/unattached': Common & { part?: string }
  'watch/rows': Common & { all?: string[]; active?: string[]; disabled?: string[] }
  'watch/fiber': Common & { row?: string; own?: boolean; child?: boolean; state?: string; waitsFor?: string[] }
  'watch/listener': Common & { event?: string; calls?: string[] }
  'watch/listener-ran': Common & { event?: string }
  'watch/listener-threw': Common & { event?: string }
  'watch/waterfall': Common & { event?: string; calls?: number; nexts?: number; entered?: number; refusals?: number }
  'watch/promised': Common & { event?: string }
  'watch/missing': Common & { member?: string }
  'watch/missed-service': Common & { service?: string; cameLater?: boolean }
  'watch/registered': Common & { what?: string; name?: string }
  'watch/blocked': Common & { by?: string }
  'watch/route': Common & { route?: string }
  'watch/route-threw': Common & { route?: string }
  'watch/used': Common & { member?: string }
  'watch/host-threw': Common & { member?: string }
  'watch/companion-threw': Common
  'watch/logged': Common & { level?: string }
  'watch/skill-ignored': Common
  'watch/tool': Common & { tool?: string }
  'watch/tool-threw': Common & { tool?: string }
  'watch/tool-result': Common & { tool?: string; isError?: boolean; code?: string }
  'watch/absent': Common & { file?: string }
  'watch/unhandled': Common
  'watch/ends-process': Common
  'page/opened': Common & { started?: boolean }
  'page/client': Common & { listed?: boolean; registered?: boolean; strangers?: string[] }
  'page/factory-threw': Common
  'page/missing': Common & { module?: string; name?: string }
  'page/fiber': Common & { module?: string; own?: boolean; child?: boolean; state?: string; waitsFor?: string[] }
  'page/slot-awaited': Common & { slot?: string }
  'page/slot-found': Common & { slot?: string }
  'page/entry': Common & { slot?: string; entry?: string }
  'page/entry-refused': Common & { slot?: string; entry?: string }
  'page/entry-mounted': Common & { slot?: string; entry?: string }
  'page/entry-drawn': Common & { slot?: string; entry?: string }
  'page/entry-shown': Common & { slot?: string; entry?: string }
  'page/entry-crashed': Common & { slot?: string; entry?: string; own?: boolean }
  'page/error': Common
  'page/logged': Common
  'page/call': Common & { path?: string; method?: string; status?: number }
  'page/own-path': Common & { path?: string }
  'page/composer': Common & { covered?: boolean; slot?: string; entry?: string; element?: string; canBeClosed?: boolean }
  'page/turn': Common & { when?: string; ended?: boolean; shown?: boolean }
  'page/pressed': Common & { slot?: string; entry?: string; number?: number }
  'page/fact': Common & { name?: string; value?: string }
  'page/screenshot': Common & { slot?: string; entry?: string; jpeg?: string }
  'memory/found': Common & { fact?: string; when?: string; stored?: boolean; calls?: number; notes?: number; jobs?: number; recalled?: boolean }
  'memory/kept': Common & { what?: string; stored?: boolean; sent?: boolean; recalled?: boolean; paths?: string[] }
  'memory/left-out': Common & { policy?: string }
  'memory/cut': Common
  'memory/recalled': Common & { fact?: string; when?: string; times?: number; inNoMessage?: boolean }
  'memory/injected': Common & { when?: string; facts?: number; whole?: boolean; codePoints?: number }
  'memory/policy': Common & { attempts?: number; backoffMs?: number; brief?: number; perPrompt?: number }
  'memory/job-file': Common & { untouched?: boolean; saysTimeout?: boolean; saysAborted?: boolean }
  'memory/searched': Common & { by?: string; hit?: boolean; readsAsEmpty?: boolean }
  'memory/listed': Common & { namesCorruptJob?: boolean }
  'memory/receipts': Common & { new?: number }
  'memory/escaped': Common & { files?: number }
  'memory/edited': Common
  'memory/edit': Common & { survives?: boolean }
  'memory/loaded': Common
  'memory/told': Common
  'memory/rerouted': Common
  'memory/restarted': Common & { routed?: boolean }
  'memory/unplugged': Common
  'observer/case': Common & { case?: string }
  'observer/spawned': Common & { case?: string; ok?: boolean; code?: string; stored?: boolean; marked?: boolean; paired?: boolean }
  'observer/inherited': Common & { cwd?: boolean; model?: string }
}
