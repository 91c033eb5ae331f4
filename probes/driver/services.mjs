// Uses the host's services as a plugin would, and makes them fail for the plugin under test.
import { randomUUID } from 'node:crypto'
import { setImmediate as nextTick } from 'node:timers/promises'
import { around } from '../around.cjs'
import { executeTool, rawService, rootOf, service, toolSchemas } from '../host-api.cjs'
import { preloaded } from '../launch.cjs'
import { record } from '../record.cjs'
import { directCaller } from '../subject/caller.cjs'
import { sessionLabels } from './labels.mjs'
import { agentOf } from './sessions.mjs'
import { membersOf } from './surface.mjs'

/** @import { Actions, Context } from './types.mjs' */

/** @type {Map<string, string>} how each call of the plugin's is to go wrong, by "service.method" or "service" */
const faults = new Map()
/** @type {Set<string>} */
const spied = new Set()

/** @type {(owner: object, method: string) => object} */
const definer = (owner, method) =>
  Object.hasOwn(owner, method) ? owner : definer(Object.getPrototypeOf(owner), method)

/** @type {(member: string, owner: object | undefined) => void} */
function spy(member, owner) {
  const method = member.split('.')[1]
  if (spied.has(member) || !owner || !(method in owner)) return
  spied.add(member)
  around(definer(owner, method), method, (_self, [first], proceed) => {
    if (!directCaller()) return proceed()
    const fault = faults.get(member)
    const refused = fault === 'throw' || (fault === 'throw-on-steer' && first.mode === 'steer')
    record('subject/call', { member, mode: first?.mode, to: sessionLabels.get(first?.sessionId), refused })
    if (refused) throw new Error('this call fails on purpose')
    if (fault !== 'drop-last-event') return proceed()
    return proceed().then((/** @type {any} */ read) => ({ ...read, events: read.events.slice(0, -1) }))
  })
}

/** @type {(ctx: Context) => Actions} */
export const serviceActions = (ctx) => ({
  ServiceHas: ({ name }) => ctx.get(name) !== undefined,

  /** Whether `ctx.get` and an inject find the service, and the same one. */
  async ServiceCompare({ name }) {
    /** @type {any} */
    let injected
    const fiber = ctx.plugin({
      name: `conformance-injects-${name}`,
      inject: [name],
      apply: (/** @type {any} */ scope) => {
        injected = scope[name]
      },
    })
    await nextTick()
    const got = ctx.get(name)
    const same = String(membersOf(got)) === String(membersOf(injected))
    record('service/compared', { service: name, got: got !== undefined, injected: injected !== undefined, same })
    await fiber.dispose()
  },

  async ControllerPrompt({ id, mode, text }) {
    const request = { sessionId: id, requestId: randomUUID(), mode, content: [{ type: 'text', text }] }
    record('controller/prompt', { mode, live: service(ctx, 'sessions').get(id) !== undefined })
    await service(ctx, 'sessionController').prompt(request, new AbortController().signal)
  },
  AgentIdle: ({ id }) => service(ctx, 'agents').get(id)?.whenIdle(),

  ToolList({ session }) {
    const schemas = toolSchemas(ctx, agentOf(session), preloaded.subject?.registeredTools() ?? [])
    return Object.fromEntries(schemas.map(({ name, parameters }) => [name, parameters ?? null]))
  },
  /** For the harness's eyes, not for the trace. */
  async ToolExecute({ session, name, args }) {
    const result = await executeTool(ctx, agentOf(session), name, args)
    if (result.isError) throw new Error(result.error?.message)
    return result.value
  },
  async SessionStored({ id }) {
    const stored = await service(ctx, 'sessionQuery')
      .readSession(id)
      .catch(() => undefined)
    const title = stored?.events.findLast((/** @type {any} */ { type }) => type === 'session/title')?.data.title
    return stored ? { cwd: stored.session.cwd, title } : null
  },

  /** Records the plugin's calls of these members from now on. */
  SubjectSpy({ session, members }) {
    for (const member of members) {
      const owner = member.split('.')[0]
      spy(member, owner === 'Session' ? agentOf(session).session : rawService(ctx, owner))
    }
    if (spied.has('ctx.get')) return
    spied.add('ctx.get')
    around(Object.getPrototypeOf(rootOf(ctx).reflect), 'get', (_self, [name], proceed) =>
      faults.get(name) === 'hide' && directCaller() ? undefined : proceed(),
    )
  },
  SubjectSabotage({ wanted }) {
    faults.clear()
    for (const [member, fault] of Object.entries(wanted)) faults.set(member, String(fault))
  },
})
