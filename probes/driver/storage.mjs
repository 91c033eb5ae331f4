// Writes and reads stored sessions without an agent, and crashes the host at a chosen event.

import { committedEvents, having, service } from '../host-api.cjs'
import { describe, record } from '../record.cjs'
import { agentOf } from './sessions.mjs'

/** @import { Actions, Context, Session, SessionEvent } from './types.mjs' */

/** @type {(ctx: Context, id: string, cwd: string) => any} */
const prepare = (ctx, id, cwd) => having(service(ctx, 'sessions'), 'sessions', 'prepare').prepare(id, { meta: { cwd } })

/** @type {(ctx: Context, tape: import('../protocol.js').StorageWriteTape) => Promise<boolean>} */
async function writeTape(ctx, { id, cwd, events }) {
  const persistence = service(ctx, 'sessionPersistence')
  /** @type {(stage: string, act: () => any) => Promise<any>} */
  async function pass(stage, act) {
    try {
      const value = await act()
      record('tape/stage', { stage, accepted: true })
      return value
    } catch (error) {
      record('tape/stage', { stage, accepted: false, error: describe(error) })
      throw error
    }
  }

  try {
    const { header } = await pass('prepare', () => prepare(ctx, id, cwd))
    if (header.version === 0) {
      // These hosts have no handle: an append is durable when it returns.
      await pass('create', () => persistence.create(header))
      await pass('append', () => persistence.append(id, events))
      return true
    }
    const handle = await pass('create', () => persistence.create(header, { inheritedEventCount: 0 }))
    try {
      await pass('append', () => handle.append(events))
      await pass('flush', () => handle.flush())
    } finally {
      await pass('close', () => handle.close())
    }
    return true
  } catch {
    return false
  }
}

/** @type {(ctx: Context) => Actions} */
export const storageActions = (ctx) => ({
  StorageFormat: () => prepare(ctx, 'format-enquiry', process.cwd()).header.version,
  StorageWriteTape: (tape) => writeTape(ctx, tape),
  StorageIsLive: ({ id }) => service(ctx, 'sessions').get(id) !== undefined,
  StorageCommitted: ({ session }) => committedEvents(agentOf(session).session) ?? [],

  /** The events go to the harness for comparison, and never into a trace. */
  async StorageColdRead({ id, withEvents }) {
    const query = service(ctx, 'sessionQuery')
    const began = performance.now()
    try {
      const { session, events } = await query.readSession(id)
      const ms = performance.now() - began
      return { count: events.length, cwd: session.cwd, ms, events: withEvents ? events : [] }
    } catch (error) {
      // The host quotes the log, which may hold a lone surrogate.
      return { error: Buffer.from(describe(error)).toString() }
    }
  },

  StorageCrashAt({ session, type }) {
    const doomed = agentOf(session).session
    /** @type {(from: Session, event: SessionEvent) => void} */
    function crash(from, event) {
      if (from !== doomed || event.type !== type) return
      record('process/signalled', { signal: 'SIGKILL' })
      process.kill(process.pid, 'SIGKILL')
    }
    ctx.on('session/event', crash)
  },
})
