// Sees which of the plugin's listeners run, throw, or keep a waterfall from going on.
'use strict'
const { crc32 } = require('node:zlib')
const { around } = require('../around.cjs')
const { entering } = require('./blocking.cjs')
const { isOwnFiber, directCaller, isCompanionCalling, placeOf } = require('./caller.cjs')
const { attempt, errorText, seen } = require('./seen.cjs')

/** @typedef {{ event: string, at?: string, calls: number, nexts: number, entered: number, refusals: number }} Tally */

/** A guard gives these in place of what `next()` would. */
const REFUSALS = new Set(['deny', 'ask', 'cancel', 'block', 'reject'])

const NO_WORK = new Set(['next', 'async', 'function', 'if', 'for', 'while', 'switch', 'catch', 'return'])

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
    if (place && !passedUp.has(error)) seen('watch/listener-threw', { event, at: place, error: errorText(error) })
    throw error
  }
  const passedUp = new WeakSet()

  return new Proxy(callback, {
    apply(target, self, args) {
      tally.calls += 1
      entering(at)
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
        if (!wentOn && REFUSALS.has(value?.kind)) tally.refusals += 1
        return value
      }
      seen('watch/listener-ran', { event, at })
      try {
        const result = Reflect.apply(target, self, args)
        if (event === 'llm/stream' && result instanceof Promise) seen('watch/promised', { event, at })
        return result instanceof Promise ? result.then(settle, rethrow) : settle(result)
      } catch (error) {
        return rethrow(error)
      }
    },
  })
}

/** A companion's listener is watched only for errors that begin in it. @param {Function} callback */
const watchedForErrors = (callback) =>
  new Proxy(callback, {
    apply(target, self, args) {
      /** @type {(error: unknown) => never} */
      function rethrow(error) {
        errorText(error)
        throw error
      }
      try {
        const result = Reflect.apply(target, self, args)
        return result instanceof Promise ? result.catch(rethrow) : result
      } catch (error) {
        return rethrow(error)
      }
    },
  })

/** @type {(event: string, at?: string) => Tally} */
function tallyOf(event, at) {
  const tally = tallies.find((each) => each.event === event && each.at === at)
  if (tally) return tally
  tallies.push({ event, at, calls: 0, nexts: 0, entered: 0, refusals: 0 })
  return tallyOf(event, at)
}

/**
 * Hashes of the functions that a listener calls by their bare names, or else of its own text.
 * They show whether another listener does the same work.
 * @param {Function} listener
 */
function workOf(listener) {
  const source = Function.prototype.toString.call(listener)
  const body = source.slice(source.search(/=>|\)\s*\{/))
  const named = [...body.matchAll(/(?<![\w$.])(?:this\.)?([a-z_$][\w$]*)\(/g)].map(([, name]) => name)
  const own = named.filter((name) => !NO_WORK.has(name) && !(name in globalThis))
  return [...new Set(own.length > 0 ? own : [body.replaceAll(/\s/g, '')])].map((text) => crc32(text).toString(36))
}

/** @param {any} root */
function watchListeners(root) {
  root.on('internal/dispatch', (/** @type {string} */ mode, /** @type {string} */ name) => {
    if (mode === 'waterfall') waterfalls.add(name)
  })
  around(Object.getPrototypeOf(root.events), 'on', (events, args, proceed) => {
    const [event, listener] = args
    if (typeof event !== 'string' || event.startsWith('internal/') || typeof listener !== 'function') return proceed()
    attempt('listeners', () => {
      const at = directCaller()
      if (at || isOwnFiber(events.ctx.fiber)) {
        seen('watch/listener', { event, at, calls: workOf(listener) })
        args[1] = watched(tallyOf(event, at), listener)
      } else if (isCompanionCalling()) {
        args[1] = watchedForErrors(listener)
      }
    })
    return proceed()
  })
}

function reportWaterfalls() {
  for (const tally of tallies) if (waterfalls.has(tally.event) && tally.calls) seen('watch/waterfall', { ...tally })
}

module.exports = { watchListeners, reportWaterfalls }
