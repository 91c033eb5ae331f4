// Records what the host announces. Only the fields named here ever reach a trace.

import { committedEvents, toolCallId } from '../host-api.cjs'
import { record } from '../record.cjs'
import { labelOf, messageLabels } from './labels.mjs'

/** @import { Context, Session, SessionEvent } from './types.mjs' */

/** @type {(session: Session, event: SessionEvent) => void} */
function recordEvent(session, event) {
  const { seq, type, data } = event
  const ending = type === 'turn/end' ? data?.reason : undefined
  const isUserMessage = type === 'user/message'
  record(`event:${type}`, {
    session: labelOf(session),
    seq,
    inSnapshot: committedEvents(session, seq, seq + 1)?.some((stored) => stored.type === type),
    turn: data?.turn,
    step: data?.step,
    reason: ending?.kind,
    cause: ending?.reason?.kind,
    code: ending?.error?.code,
    error: ending?.error?.message,
    source: isUserMessage ? data?.source?.kind : undefined,
    message: isUserMessage ? messageLabels.get(data?.id) : undefined,
    callId: toolCallId(event),
  })
}

/** @param {Session} session */
function recordFlush(session) {
  const events = committedEvents(session)
  const lastEnd = events?.findLast((event) => event.type === 'turn/end')?.data
  record('session/flush', {
    session: labelOf(session),
    visible: events?.length,
    endedTurn: lastEnd?.turn,
    reason: lastEnd?.reason?.kind,
  })
}

/** @param {Context} ctx */
export function recordAnnouncements(ctx) {
  // Outermost, so that the records do not depend on the order in which plugins happened to load.
  const first = { prepend: true }
  ctx.on('session/event', recordEvent, first)
  ctx.on('session/flush', recordFlush, first)

  for (const signal of /** @type {const} */ (['agent/created', 'agent/session-start'])) {
    /** @param {any} payload */
    const listener = ({ agent, source }) =>
      record(signal, { session: labelOf(agent.session), source, llm: ctx.get('llm') !== undefined })
    ctx.on(signal, listener, first)
  }

  /** @type {(payload: any, next: () => Promise<any>) => Promise<any>} */
  async function recordPreStep({ agent, turn, step }, next) {
    const position = { session: labelOf(agent.session), turn, step }
    record('pre-step/enter', position)
    const decision = await next()
    record('pre-step/exit', { ...position, decision: decision?.kind })
    return decision
  }
  ctx.on('agent/pre-step', recordPreStep, first)
}
