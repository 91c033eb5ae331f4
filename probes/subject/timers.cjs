// Knows the timers of the plugin under test, so that the harness can tell when
// it has nothing left to do, and can make its timeouts happen without waiting for them.
'use strict'
const timers = require('node:timers')
const { around } = require('../around.cjs')
const { directCaller } = require('./caller.cjs')

/** @type {Map<unknown, { due: number, period?: number, fire?: () => void, at?: string }>} */
const pending = new Map()
/** @type {Set<AbortController>} */
const timeoutSignals = new Set()
const untrackedTimeout = setTimeout

/** @param {AbortController} controller */
function timeOut(controller) {
  timeoutSignals.delete(controller)
  controller.abort(new DOMException('The operation was aborted due to timeout', 'TimeoutError'))
}

function trackTimers() {
  for (const owner of [globalThis, timers]) {
    for (const method of ['setTimeout', 'setInterval']) {
      around(owner, method, (_self, args, proceed) => {
        const [callback, delay = 1, ...rest] = args
        const at = directCaller()
        if (!at) return proceed()
        const period = method === 'setInterval' ? delay : undefined
        const fire = () => {
          if (period === undefined) clearTimeout(timer)
          else pending.set(timer, { due: Date.now() + period, period, at })
          callback(...rest)
        }
        args[0] = fire
        const timer = proceed()
        pending.set(timer, { due: Date.now() + delay, period, fire, at })
        return timer
      })
    }
    for (const method of ['clearTimeout', 'clearInterval']) {
      around(owner, method, (_self, [timer], proceed) => {
        pending.delete(timer)
        return proceed()
      })
    }
  }

  around(timers.promises, 'setTimeout', (_self, [delay = 1], proceed) => {
    if (!directCaller()) return proceed()
    const key = {}
    pending.set(key, { due: Date.now() + delay })
    return proceed().finally(() => pending.delete(key))
  })

  around(AbortSignal, 'timeout', (_self, [delay], proceed) => {
    if (!directCaller()) return proceed()
    const controller = new AbortController()
    timeoutSignals.add(controller)
    untrackedTimeout(timeOut, delay, controller).unref()
    return controller.signal
  })
}

/**
 * Whether a timeout is due within the horizon, or an interval that has not ticked since `since`.
 * @type {(since: number, horizon: number) => boolean}
 */
const hasTimerDue = (since, horizon) =>
  [...pending.values()].some(({ due, period }) => due <= since + Math.min(period ?? horizon, horizon))

function expireTimeouts() {
  for (const controller of [...timeoutSignals]) timeOut(controller)
  for (const { period, fire } of [...pending.values()]) if (period === undefined) fire?.()
}

/** Where the plugin set a timer that keeps the process alive. */
const liveTimer = () => [...pending].find(([timer]) => /** @type {any} */ (timer).hasRef?.())?.[1].at

module.exports = { expireTimeouts, hasTimerDue, liveTimer, trackTimers }
