// Watches the plugin under test from outside. The launch preloads `../subject/` where there is one.
import { setTimeout as pause } from 'node:timers/promises'
import { listenersByEvent } from '../host-api.cjs'
import { record } from '../record.cjs'
import { anyCaller, isAnyPluginCalling, isOwnFiber } from '../subject/caller.cjs'

/** @import { Actions, Context } from './types.mjs' */

/** A timer further off than this is not waited for. */
const HORIZON_MS = 5000
const QUIET_LOOKS = 3

let streams = 0

/** @param {AsyncIterable<any>} stream */
async function* watched(stream) {
  streams += 1
  try {
    for await (const chunk of stream) {
      if (chunk.type === 'finish')
        record('subject/llm-end', { reason: chunk.reason.kind, code: chunk.reason.failure?.code })
      yield chunk
    }
  } finally {
    streams -= 1
  }
}

const hasFileWork = () => process.getActiveResourcesInfo().some((kind) => /^(FSReq|CloseReq)/.test(kind))

let childrenSince = Infinity

/** Whether there are child processes, and have been for less than the horizon. @type {(now: number, horizon: number) => boolean} */
function hasNewChild(now, horizon) {
  const hasChild = process.getActiveResourcesInfo().includes('ProcessWrap')
  childrenSince = hasChild ? Math.min(childrenSince, now) : Infinity
  return hasChild && Date.now() < childrenSince + horizon
}

/** @type {(ctx: Context, subject: typeof import('../subject/index.cjs')) => Actions} */
export function watchSubject(ctx, subject) {
  const { asCaller, crashAt, crashIfReached, expireTimeouts, hasTimerDue, liveTimer, report, usesThreads } = subject
  const isWorking = () => streams > 0 || usesThreads() || hasFileWork()

  // Asked as the dispatch begins: later, a plugin that merely passes the stream on is on the stack too.
  /** @type {WeakMap<object, ReturnType<typeof whoCalls>>} */
  const callers = new WeakMap()
  const whoCalls = () => ({ isSubject: Boolean(anyCaller()), isPlugin: isAnyPluginCalling() })
  ctx.on('internal/dispatch', (_mode, name, args) => {
    if (name === 'llm/stream' && args?.[0] instanceof Object) callers.set(args[0], whoCalls())
  })
  ctx.on('llm/stream', (request, next) => {
    const { isSubject, isPlugin } = callers.get(request) ?? whoCalls()
    if (!isSubject) return asCaller(isPlugin, next)
    record('subject/llm-call', { provider: request.provider, model: request.model })
    return watched(asCaller(isPlugin, next))
  })

  ctx.on('tools/result', ({ name }, { isError, error }) => {
    const code = error?.info?.code
    // Any other message could quote the arguments.
    record('watch/tool-result', {
      tool: name,
      isError,
      code,
      error: code === 'INVALID_TOOL_OUTPUT' ? error.message : undefined,
    })
  })

  return {
    WatchReport: report,
    WatchWhatIsAlive() {
      const resources = process.getActiveResourcesInfo().filter((kind) => kind !== 'PipeWrap')
      return { resources: [...new Set(resources)], at: liveTimer() }
    },

    /** Resolves when there is no model call, file operation, work on a thread or near timer left. */
    async SubjectSettle({ horizon = HORIZON_MS }) {
      const began = Date.now()
      for (let quiet = 0; quiet < QUIET_LOOKS; ) {
        await pause(1)
        crashIfReached()
        // A child process or a chain of timers may be meant to last, so neither is waited for to the end.
        const waiting = Date.now() < began + 2 * horizon && (hasTimerDue(began, horizon) || hasNewChild(began, horizon))
        quiet = isWorking() || waiting ? 0 : quiet + 1
      }
    },
    SubjectExpireTimeouts: expireTimeouts,
    SubjectCrashAt: crashAt,

    /** From the next `turn/end` on, it hears nothing: as if the process had died just then. */
    SubjectDeafenAtTurnEnd() {
      let deaf = false
      const listeners = listenersByEvent(ctx)
      for (const name of Object.keys(listeners).filter((name) => /^(session|agent)\//.test(name))) {
        for (const hook of listeners[name].filter((each) => isOwnFiber(each.ctx.fiber))) {
          hook.callback = new Proxy(hook.callback, {
            apply: (callback, self, args) => (deaf ? undefined : Reflect.apply(callback, self, args)),
          })
        }
      }
      /** @type {(session: unknown, event: { type: string }) => void} */
      const listen = (_session, { type }) => {
        deaf ||= type === 'turn/end'
      }
      ctx.on('session/event', listen, { prepend: true })
    },
  }
}
