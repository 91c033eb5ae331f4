// Opens sessions and drives their turns.
import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { IMAGE } from '../api/image.mjs'
import { defaultRoute, injectedSource, presetOf, service, startSubagent, userMessage } from '../host-api.cjs'
import { preloaded } from '../launch.cjs'
import { describe, record } from '../record.cjs'
import { placeOf } from '../subject/caller.cjs'
import { sessionLabels } from './labels.mjs'
import { latch } from './latches.mjs'

/** @import { Actions, Agent, Context } from './types.mjs' */

/** @type {Map<string, { agent: Agent, dispose: () => Promise<void> }>} */
const handles = new Map()
/** @type {Map<string, Promise<void>>} */
const flushes = new Map()

/** @param {string} session */
export function agentOf(session) {
  const handle = handles.get(session)
  if (handle === undefined) throw new Error(`no session is labelled "${session}"`)
  return handle.agent
}

/**
 * Synchronous, so that the copy shows what was on disk at this very moment.
 * @param {string} id of the session
 * @param {string} destination
 */
function copyLogs(id, destination) {
  const root = path.join(String(process.env.DSH_HOME), 'sessions')
  if (!fs.existsSync(root)) return
  for (const name of fs.readdirSync(root, { recursive: true, encoding: 'utf8' })) {
    if (!name.includes(id)) continue
    if (/\.jsonl(\.zstd)?$/.test(name)) fs.cpSync(path.join(root, name), path.join(destination, name))
  }
}

/** @type {(ctx: Context, args: { session: string, inject?: string, copyLogsTo?: string }) => Promise<void>} */
async function flush(ctx, { session, inject, copyLogsTo }) {
  const agent = agentOf(session)
  if (inject) agent.inject(userMessage(inject, injectedSource(agent.session)))
  record('flush/called', { session, committed: agent.session.seq })
  const participated = await service(ctx, 'sessions').flush(agent.session)
  if (copyLogsTo) copyLogs(agent.session.header.id, copyLogsTo)
  record('flush/returned', { session, participated })
}

/** @type {(ctx: Context) => Actions} */
export const sessionActions = (ctx) => ({
  async SessionOpen({ session, parent, resume, cwd = process.cwd(), route }) {
    const sessionId = resume ?? `session-${randomUUID()}`
    sessionLabels.set(sessionId, session)
    const agents = service(ctx, 'agents')
    const { agentPreset, setup } = await presetOf(ctx)
    const lineage = parent && { parentSession: parent, origin: 'subagent', delegationDepth: 1 }
    const meta = { ...(cwd && { cwd }), ...(agentPreset && { agentPreset }), ...lineage }
    const options = { agentOptions: route ?? defaultRoute(ctx), setup }
    const opening = resume
      ? agents.resume({ ...options, resumeSessionId: resume })
      : agents.create({ ...options, sessionId, meta })
    handles.set(session, await opening)
    await agentOf(session).whenIdle()
    record('session/opened', { session, format: agentOf(session).session.header.version })
    return sessionId
  },
  /** A completed turn that no request was made for, as an import from elsewhere would log it. */
  SessionLogTurn({ session, prompt, answer }) {
    const log = agentOf(session).session
    const [turn, step, surface] = [{ turn: 1 }, { turn: 1, step: 1 }, { surfaceOp: 'append' }]
    const message = { ...userMessage(answer, { kind: 'model', ...defaultRoute(ctx) }), role: 'assistant' }
    log.append('turn/start', turn)
    log.append('step/start', step)
    log.append('user/message', userMessage(prompt), surface)
    log.append('assistant/message', { ...step, message, stream: [] }, surface)
    log.append('step/end', step)
    log.append('turn/end', { ...turn, reason: { kind: 'completed' } })
  },
  SessionSend({ session, prompt }) {
    record('turn/requested', { session })
    agentOf(session).followup(userMessage(prompt))
  },
  async SessionSendImage({ session, prompt }) {
    const attachment = await ctx.get('attachments')?.saveImage(IMAGE)
    const content = [...(attachment ? [{ type: 'image', attachment }] : []), { type: 'text', text: prompt }]
    agentOf(session).followup({ ...userMessage(prompt), content })
  },
  async SubagentRun({ session, prompt }) {
    const request = { parent: agentOf(session), prompt: [{ type: 'text', text: prompt }] }
    const run = await startSubagent(ctx.get('subagents'), 'spawn', request, new AbortController().signal)
    const { stopReason } = await run.result
    await run.dispose()
    return stopReason
  },
  async SessionIdle({ session }) {
    await agentOf(session).whenIdle()
    record('session/idle', { session })
  },
  SessionReachOrIdle: ({ session, name }) =>
    Promise.race([latch(`reached ${name}`).promise, agentOf(session).whenIdle()]),
  /** A cold read, as the host makes before it shows or resumes a session. */
  async SessionRead({ id }) {
    const query = ctx.get('sessionQuery')
    if (!query?.readSession) {
      return record('watch/unattached', { part: 'cold reads', error: 'it has no sessionQuery.readSession()' })
    }
    const { events } = await query.readSession(id)
    record('session/read', { events: events.length })
  },
  async CommandRun({ session, line }) {
    const command = line.slice(1).split(' ')[0]
    const commands = ctx.get('commands')
    if (!commands?.execute)
      return record('watch/unattached', { part: 'commands', error: 'it has no commands.execute()' })
    try {
      const { result } = (await commands.execute(agentOf(session), line, [], new AbortController().signal)) ?? {}
      record('command/result', {
        command,
        result: result?.kind,
        error: command === 'compact' && result?.kind === 'error' ? result.text : undefined,
      })
      return result?.kind
    } catch (error) {
      preloaded.subject?.saveStack(error)
      record('command/result', { command, result: 'threw', error: describe(error), at: placeOf(error) })
      return 'threw'
    }
  },
  SessionCancel({ session }) {
    record('turn/cancelled', { session })
    agentOf(session).cancel({ kind: 'user' })
  },
  FlushStart(args) {
    const returned = flush(ctx, args)
    returned.catch(() => {}) // reported when the harness waits for it
    flushes.set(args.session, returned)
  },
  FlushReturned: ({ session }) => flushes.get(session),
})

export async function closeSessions() {
  // A session whose log the host has refused also refuses to close; that spoils no other.
  await Promise.allSettled([...handles.values()].map((handle) => handle.dispose()))
  handles.clear()
}
