// What the probes do differently from one DSH version to the next. It detects features, not versions.
'use strict'
const { randomUUID } = require('node:crypto')
const { record } = require('./record.cjs')

/** @import { Context, Session, SessionEvent } from './driver/types.mjs' */

/** @type {(ctx: Context, name: string) => any} */
const service = (ctx, name) => ctx.get(name) ?? lacks(`"${name}" service`)

/** @type {<T extends object>(owner: T, ownerName: string, method: string) => T} */
const having = (owner, ownerName, method) =>
  typeof Reflect.get(owner, method) === 'function' ? owner : lacks(`${ownerName}.${method}()`)

/**
 * Recorded as well as thrown: inside a listener, the error would pass for the host breaking a promise.
 * @param {string} what
 * @returns {never}
 */
function lacks(what) {
  const error = `the probe needs the ${what}, which this host does not have`
  record('scenario/failed', { error })
  throw new Error(error)
}

/**
 * Committed events. 0.1.0 has `events`; later hosts have `snapshotEvents()`.
 * @type {(session: Session, from?: number, to?: number) => SessionEvent[] | undefined}
 */
const committedEvents = (session, from, to) => session.snapshotEvents?.(from, to) ?? session.events?.slice(from, to)

/** The source that plugins used up to 0.1.5, and the only one that format 0 logs can migrate. */
const PLUGIN_SOURCE = { kind: 'plugin', plugin: 'conformance-probe' }

/** @type {(session: Session) => object} */
const injectedSource = (session) => (session.header.version >= 4 ? { kind: 'conformance-probe' } : PLUGIN_SOURCE)

/** @type {(text: string, source?: object) => { id: string }} */
function userMessage(text, source = { kind: 'user' }) {
  const message = { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source }
  return message
}

/** @type {(ctx: Context) => { provider: string, model: string }} */
function defaultRoute(ctx) {
  const { provider, model } = service(ctx, 'agentDefaultModel').currentSelection()
  return { provider, model }
}

/** @type {(event: SessionEvent) => string | undefined} */
function toolCallId({ type, data }) {
  if (type === 'tool/call') return data?.callId
  if (type === 'tool/result') return data?.message?.source?.callId ?? data?.message?.toolCallId
  return undefined
}

/**
 * In the web profile an agent gets its tools from a preset.
 * @type {(ctx: Context) => Promise<{ agentPreset?: string, setup?: (agentCtx: Context) => Promise<void> }>}
 */
async function presetOf(ctx) {
  const presets = ctx.get('agentPresets')
  if (presets === undefined) return {}
  const preset = await (async () => presets.resolve())().catch((/** @type {unknown} */ error) => {
    if (presets.defaultId) throw error
  })
  // After 0.2.3 `headless` has the registry too, but no default preset.
  const id = preset?.id
  if (id === undefined) return {}
  return {
    agentPreset: id,
    async setup(agentCtx) {
      await presets.mount(agentCtx, id)
    },
  }
}

/** From 0.2.3, reading `ctx.root` throws. @type {(ctx: any) => any} */
const rootOf = (ctx) => ctx[Symbol.for('cordis.root')] ?? ctx.root

/**
 * From 0.2.2 the host takes a batch of raw calls and gives a batch of results. Each version reads its own fields.
 * @type {(ctx: Context, agent: unknown, name: string, args: object, signal?: AbortSignal) => Promise<any>}
 */
async function executeTool(ctx, agent, name, args, signal = new AbortController().signal) {
  const id = randomUUID()
  const calls = [{ type: 'tool-call', id, name, arguments: JSON.stringify(args) }]
  const call = { callId: id, name, arguments: args, calls, agent, signal }
  const outcome = await service(ctx, 'tools').execute(call)
  const [first = outcome] = outcome.results ?? []
  return first.result ?? first
}

/** @typedef {{ name: string, parameters: unknown }} ToolSchema */

/**
 * After 0.2.3 nothing lists the tools behind `run_code`, so those that the plugin was seen to register are added.
 * @type {(ctx: Context, agent: unknown, registered: ToolSchema[]) => ToolSchema[]}
 */
function toolSchemas(ctx, agent, registered) {
  const tools = service(ctx, 'tools')
  const all = tools.schemas?.(agent) ?? tools.definitions?.(agent)
  return all ?? [...registered, ...having(tools, 'tools', 'getAll').getAll(agent)]
}

/** The service itself, not the proxy that Cordis hands out. @type {(ctx: Context, name: string) => any} */
function rawService(ctx, name) {
  const found = ctx.get(name, false)
  return found?.[Symbol.for('cordis.original')] ?? found
}

// These two are all that the probes read of Cordis's private state.

/** `fiber.await()` would tell too late for a host that is giving up. @type {(fiber: any) => unknown} */
const failureOf = (fiber) => fiber._error

/** @type {(ctx: Context) => Record<string, { ctx: any, callback: Function }[]>} */
const listenersByEvent = (ctx) => rootOf(ctx).events._hooks ?? lacks('events._hooks of Cordis')

/**
 * From 0.2.1 `start` is gone, and the request lies inside an activation.
 * @type {(subagents: any, provider: string, request: object, signal: AbortSignal) => Promise<any>}
 */
const startSubagent = (subagents, provider, request, signal) =>
  subagents.startActivation?.({ provider, label: 'probe', request, signal, delivery: 'caller' }) ??
  subagents.start(provider, { ...request, signal })

/** @type {(ctx: Context) => string} */
const originOf = (ctx) => `http://127.0.0.1:${service(ctx, 'webServer').port}`

/** Before 0.1.2 there is no login. @type {(ctx: Context) => string | undefined} */
const loginUrl = (ctx) => ctx.get('connection')?.authenticatedUrl?.(originOf(ctx))

module.exports = {
  PLUGIN_SOURCE,
  committedEvents,
  defaultRoute,
  executeTool,
  failureOf,
  having,
  injectedSource,
  listenersByEvent,
  loginUrl,
  originOf,
  presetOf,
  rawService,
  rootOf,
  service,
  startSubagent,
  toolCallId,
  toolSchemas,
  userMessage,
}
