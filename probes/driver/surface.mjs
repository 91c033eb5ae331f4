// Names what a plugin can reach in this host. Names only, never values.
import { rootOf } from '../host-api.cjs'
import { record } from '../record.cjs'
import { agentOf } from './sessions.mjs'

/** @import { Actions, Context } from './types.mjs' */

/** @type {(facet: string, owner: string, names: Iterable<string>) => void} */
const note = (facet, owner, names) => record('surface/names', { facet, owner, names: [...new Set(names)].sort() })

/** Own and inherited, read without calling any getter. @param {any} value */
export function membersOf(value) {
  const names = []
  const isOwnClass = (/** @type {unknown} */ level) =>
    level && level !== Object.prototype && level !== Function.prototype
  for (let level = Object(value) === value && value; isOwnClass(level); level = Object.getPrototypeOf(level)) {
    names.push(...Object.getOwnPropertyNames(level))
  }
  return names.filter((name) => name !== 'constructor' && !/^(_|\d+$)/.test(name))
}

/** @type {Map<string, { facet: string, owner: string, names: string[] }>} */
const shapes = new Map()

/** @type {(facet: string, owner: string, value: unknown) => void} */
function see(facet, owner, value) {
  const isPlain = typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype
  const shape = shapes.get(`${facet} ${owner}`) ?? { facet, owner, names: [] }
  shapes.set(`${facet} ${owner}`, shape)
  if (isPlain) shape.names.push(...Object.keys(value))
}

/** @type {(ctx: Context) => { name: string, value: unknown }[]} */
function servicesOf(ctx) {
  const { store } = rootOf(ctx).reflect
  return Object.getOwnPropertySymbols(store).map((key) => store[key])
}

/**
 * A context is a proxy that does not list what it borrows, such as `on` from `events`, so each name is tried.
 * @param {Context} ctx
 */
function contextMembers(ctx) {
  const root = rootOf(ctx)
  const services = servicesOf(ctx)
  const lenders = [root, root.events, root.registry, root.reflect, root.fiber, ...services.map(({ value }) => value)]
  const candidates = new Set([...lenders.flatMap(membersOf), ...Object.keys(root.reflect.props ?? {})])
  for (const { name } of services) candidates.delete(name)
  return [...candidates].filter((name) => {
    try {
      // Some, such as `timeout`, only the root may read without an `inject`.
      const isOwn = Object.hasOwn(root, name)
      return (isOwn ? ctx : root)[name] !== undefined || isOwn
    } catch {
      return false
    }
  })
}

/** @type {(() => void)[]} */
const listeners = []

/** @type {(ctx: Context) => Actions} */
export const surfaceActions = (ctx) => ({
  SurfaceWatch() {
    listeners.push(
      ctx.on('internal/dispatch', (_mode, name, [payload]) => see('event-fields', name, payload)),
      ctx.on('session/event', (_session, { type, data }) => see('session-event-fields', type, data)),
      ctx.on('llm/stream', async function* (_request, next) {
        for await (const chunk of next()) {
          see('chunk-fields', chunk.type, chunk)
          yield chunk
        }
      }),
    )
  },

  SurfaceReadProfile() {
    const hostsOwn = servicesOf(ctx).filter(({ name }) => !name.startsWith('conformance'))
    note(
      'services',
      '',
      hostsOwn.map(({ name }) => name),
    )
    for (const { name, value } of hostsOwn) note('service-members', name, membersOf(value))

    // Rows that are added with no id get a random one.
    const rows = [...ctx.get('loader').entries()].map((entry) => entry.options.id)
    note(
      'rows',
      '',
      rows.filter((id) => !/^(conformance-|[0-9a-f]{8}$)/.test(id)),
    )
  },

  /** `modules` has the URLs of the host's own packages, which a probe cannot import by name. */
  async SurfaceRead({ session, modules }) {
    for (const dispose of listeners.splice(0)) dispose()
    for (const { facet, owner, names } of shapes.values()) note(facet, owner, names)

    note('context-members', 'ctx', contextMembers(ctx))

    const agent = agentOf(session)
    note('class-members', 'Agent', membersOf(agent))
    note('class-members', 'Session', membersOf(agent.session))
    note('log-format', '', [String(agent.session.header.version)])

    const { LlmAdapter } = modules.llm ? await import(modules.llm) : {}
    if (LlmAdapter) note('class-members', 'LlmAdapter', membersOf(LlmAdapter.prototype))
    const { KNOWN_SESSION_EVENT_TYPES: types } = modules.session ? await import(modules.session) : {}
    if (types) note('session-events', '', types)
  },
})
