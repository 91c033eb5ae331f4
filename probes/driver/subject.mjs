// Watches the plugin under test from outside. The launch preloads `../subject/` where there is one.
import { createRequire } from 'node:module'
import { setTimeout as pause } from 'node:timers/promises'
import { record } from '../record.cjs'
import { causedBySubject } from '../subject/caller.cjs'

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

const isWorking = () =>
  streams > 0 || process.getActiveResourcesInfo().some((kind) => /^(FSReq|CloseReq|Process)/.test(kind))

/** @type {(fiber: any, rows: string[]) => boolean} */
export function belongsTo(fiber, rows) {
  if (rows.includes(fiber.entry?.options.id)) return true
  return fiber.parent.fiber !== fiber && belongsTo(fiber.parent.fiber, rows)
}

/** @type {(ctx: Context, rows: string[]) => Actions} */
export function watchSubject(ctx, rows) {
  // Not imported above: loading them changes Node's timers and file functions.
  const require = createRequire(import.meta.url)
  const { crashAt, crashIfReached } = require('../subject/crash.cjs')
  const { expireTimeouts, hasTimerDue } = require('../subject/timers.cjs')

  ctx.on('llm/stream', ({ provider, model }, next) => {
    if (!causedBySubject()) return next()
    record('subject/llm-call', { provider, model })
    return watched(next())
  })

  return {
    /** Resolves when there is no model call, file operation, child process or near timer left. */
    async 'subject.settle'() {
      const began = Date.now()
      for (let quiet = 0; quiet < QUIET_LOOKS; ) {
        await pause(1)
        crashIfReached()
        const waiting = Date.now() < began + 2 * HORIZON_MS && hasTimerDue(began, HORIZON_MS)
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
