// Sees which of the plugin's listeners run, throw, or keep a waterfall from going on.
'use strict'
const { around } = require('../around.cjs')
const { describe } = require('../record.cjs')
const { belongsTo, directCaller, placeOf } = require('./caller.cjs')
const { seen } = require('./seen.cjs')

/** @typedef {{ event: string, at?: string, calls: number, nexts: number, entered: number }} Tally */

/** @type {Tally[]} */
const tallies = []
/** @type {Set<string>} */
const waterfalls = new Set()

/** @type {(tally: Tally, callback: Function) => Function} */
function watched(tally, callback) {
  const { event, at } = tally
  /** @type {(error: any) => never} */
  function rethrow(error) {
    // An error that only passes through, from further down a waterfall, was not made here.
    const place = error?.name === 'AbortError' ? undefined : placeOf(error)
    if (place && !passedUp.has(error)) seen('listener-threw', { event, at: place, error: describe(error) })
    throw error
  }
  const passedUp = new WeakSet()

  return new Proxy(callback, {
    apply(target, self, args) {
      tally.calls += 1
      let wentOn = false
      const next = args.at(-1)
      if (waterfalls.has(event) && typeof next === 'function') {
        args[args.length - 1] = (/** @type {unknown[]} */ ...rest) => {
          tally.nexts += 1
          wentOn = true
          const result = next(...rest)
          if (!(result instanceof Promise)) return result
          return result.catch((error) => {
            if (error instanceof Object) passedUp.add(error)
            throw error
          })
        }
      }
      /** @type {(value: any) => unknown} */
      const settle = (value) => {
        if (waterfalls.has(event) && !wentOn && value?.kind === 'enter') tally.entered += 1
        return value
      }
      seen('listener-ran', { event, at })
      try {
        const result = Reflect.apply(target, self, args)
        return result instanceof Promise ? result.then(settle, rethrow) : settle(result)
      } catch (error) {
        return rethrow(error)
      }
    },
  })
}

/** @type {(root: any, rows: string[]) => void} */
function watchListeners(root, rows) {
  root.on('internal/dispatch', (/** @type {string} */ mode, /** @type {string} */ name) => {
    if (mode === 'waterfall') waterfalls.add(name)
  })
  around(Object.getPrototypeOf(root.events), 'register', (events, args, proceed) => {
    const event = /^ctx\.on\("(.+)"\)$/.exec(args[0])?.[1]
    const at = directCaller()
    if (event && !event.startsWith('internal/') && (at || belongsTo(events.ctx.fiber, rows))) {
      const tally = tallies.find((t) => t.event === event && t.at === at) ?? {
        event,
        at,
        calls: 0,
        nexts: 0,
        entered: 0,
      }
      if (!tallies.includes(tally)) tallies.push(tally)
      seen('listener', { event, at })
      args[2] = watched(tally, args[2])
    }
    return proceed()
  })
}

function reportWaterfalls() {
  for (const tally of tallies) if (waterfalls.has(tally.event) && tally.calls) seen('waterfall', { ...tally })
}

module.exports = { watchListeners, reportWaterfalls }
