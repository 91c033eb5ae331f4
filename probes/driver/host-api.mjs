// Everything that the probes do differently from one DSH version to the next.
import { randomUUID } from 'node:crypto'
import { record } from '../record.cjs'

/** @import { Context, Session, SessionEvent } from './types.mjs' */

/** @type {(ctx: Context, name: string) => any} */
export const service = (ctx, name) => ctx.get(name) ?? lacks(`"${name}" service`)

/** @type {<T extends object>(owner: T, ownerName: string, method: string) => T} */
export const having = (owner, ownerName, method) =>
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
export const committedEvents = (session, from, to) =>
  session.snapshotEvents?.(from, to) ?? session.events?.slice(from, to)

/** The source that plugins used up to 0.1.5, and the only one that format 0 logs can migrate. */
export const PLUGIN_SOURCE = { kind: 'plugin', plugin: 'conformance-probe' }

/** @type {(session: Session) => object} */
export const injectedSource = (session) => (session.header.version >= 4 ? { kind: 'conformance-probe' } : PLUGIN_SOURCE)

/** @type {(text: string, source?: object) => { id: string }} */
export function userMessage(text, source = { kind: 'user' }) {
  const message = { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source }
  return message
}

/** @type {(ctx: Context) => { provider: string, model: string }} */
export function defaultRoute(ctx) {
  const { provider, model } = service(ctx, 'agentDefaultModel').currentSelection()
  return { provider, model }
}

/** @type {(event: SessionEvent) => string | undefined} */
export function toolCallId({ type, data }) {
  if (type === 'tool/call') return data?.callId
  if (type === 'tool/result') return data?.message?.source?.callId ?? data?.message?.toolCallId
  return undefined
}

/**
 * In the web profile an agent gets its tools from a preset.
 * @type {(ctx: Context) => Promise<{ agentPreset?: string, setup?: (agentCtx: Context) => Promise<void> }>}
 */
export async function presetOf(ctx) {
  const presets = ctx.get('agentPresets')
  if (presets === undefined) return {}
  const { id } = await presets.resolve()
  return {
    agentPreset: id,
    async setup(agentCtx) {
      await presets.mount(agentCtx, id)
    },
  }
}
