// Watches the plugin under test from outside. The launch preloads `../subject/` where there is one.
import { setTimeout as pause } from 'node:timers/promises'
import { record } from '../record.cjs'
import { anyCaller, belongsTo } from '../subject/caller.cjs'

/** @import { Actions, Context } from './types.mjs' */

/** A timer further off than this is not waited for. */
const HORIZON_MS = 5000
const QUIET_LOOKS = 3

/**
 * Not by import: the wheel's executable would load a second copy, which has seen nothing.
 * @type {(name: string) => any}
 */
const preloaded = (name) => Reflect.get(globalThis, Symbol.for(`dsh-conformance.${name}`))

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

const isWorking = () =>
  streams > 0 ||
  preloaded('threads').usesThreads() ||
  process.getActiveResourcesInfo().some((kind) => /^(FSReq|CloseReq)/.test(kind))

let childrenSince = Infinity

/** Whether there are child processes, and have been for less than the horizon. @type {(now: number, horizon: number) => boolean} */
function hasNewChild(now, horizon) {
  const hasChild = process.getActiveResourcesInfo().includes('ProcessWrap')
  childrenSince = hasChild ? Math.min(childrenSince, now) : Infinity
  return hasChild && Date.now() < childrenSince + horizon
}

/** @type {(ctx: Context, rows: string[]) => Actions} */
export function watchSubject(ctx, rows) {
  const { crashAt, crashIfReached } = preloaded('crash')
  const { expireTimeouts, hasTimerDue, liveTimer } = preloaded('timers')

  ctx.on('llm/stream', ({ provider, model }, next) => {
    if (!anyCaller()) return next()
    record('subject/llm-call', { provider, model })
    return watched(next())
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
    'watch.report': () => preloaded('watch').report(),
    'watch.what-is-alive'() {
      const resources = process.getActiveResourcesInfo().filter((kind) => kind !== 'PipeWrap')
      return { resources: [...new Set(resources)], at: liveTimer() }
    },

    /** Resolves when there is no model call, file operation, work on a thread or near timer left. */
    async 'subject.settle'({ horizon = HORIZON_MS }) {
      const began = Date.now()
      for (let quiet = 0; quiet < QUIET_LOOKS; ) {
        await pause(1)
        crashIfReached()
        // A child process or a chain of timers may be meant to last, so neither is waited for to the end.
        const waiting = Date.now() < began + 2 * horizon && (hasTimerDue(began, horizon) || hasNewChild(began, horizon))
        quiet = isWorking() || waiting ? 0 : quiet + 1
      }
    },
    'subject.expire-timeouts': expireTimeouts,
    'subject.crash-at': crashAt,

    /** From the next `turn/end` on, it hears nothing: as if the process had died just then. */
    'subject.deafen-at-turn-end'() {
      let deaf = false
      for (const name of Object.keys(ctx.root.events._hooks).filter((name) => /^(session|agent)\//.test(name))) {
        for (const hook of ctx.root.events._hooks[name].filter((/** @type {any} */ h) =>
          belongsTo(h.ctx.fiber, rows),
        )) {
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
