// Sees the plugin read a member that this host lacks, and the host's methods throw at it.
'use strict'
const { isAsyncFunction } = require('node:util').types
const { entering } = require('./blocking.cjs')
const { anyCaller, directCaller, placeOf } = require('./caller.cjs')
const { noteUseOf } = require('./lookups.cjs')
const { errorText, isBug, seen } = require('./seen.cjs')

/** @type {WeakSet<object>} */
const instrumented = new WeakSet()
// Looking at the stack is slow, and the host itself calls some replacements once for each event of a session.
const LOOKS_AFTER_A_MISS = 200
let looksLeft = 0
/** @type {Map<string, { name: string, parameters: unknown }>} the plugin's, by name */
const tools = new Map()
/** @type {Record<string, string>} */
const REGISTRIES = {
  'commands.register': 'command',
  'skills.register': 'skill',
  'llm.registerAdapter': 'provider',
  'systemPrompt.section': 'prompt section',
  'systemPrompt.context': 'prompt context',
}
const ASKED_OF_ANYTHING = new Set(['then', 'toJSON', 'inspect', 'asymmetricMatch', 'nodeType'])

/** A prototype of last resort: a read only gets this far if nothing has the member. @param {(receiver: any) => string} ownerOf */
const lastResort = (ownerOf) =>
  new Proxy(Object.create(Object.prototype), {
    get(target, member, receiver) {
      if (
        typeof member === 'string' &&
        !(member in target) &&
        !ASKED_OF_ANYTHING.has(member) &&
        !member.startsWith('_')
      ) {
        const at = directCaller()
        if (at) {
          seen('watch/missing', { member: `${ownerOf(receiver)}.${member}`, at })
          looksLeft = LOOKS_AFTER_A_MISS
        }
      }
      return Reflect.get(target, member, receiver)
    },
  })

/** @type {(owner: string, member: string, method: Function, noteUse: boolean) => Function} */
const watchedMethod = (owner, member, method, noteUse) =>
  new Proxy(method, {
    apply(target, self, args) {
      noteUseOf(owner)
      if (noteUse && looksLeft-- > 0 && directCaller()) {
        noteUse = false
        seen('watch/used', { member })
      }
      try {
        if (member === 'tools.register') args[0] = watchedTool(args[0])
        if (member === 'webServer.register') args[0] = watchedRoute(args[0], 'handler')
        if (member === 'connection.registerFetchRoute') args[1] = watchedRoute(args[1], 'fetch')
        if (member in REGISTRIES) noteRegistered(REGISTRIES[member], args[0])
        const result = Reflect.apply(target, self, args)
        // Only an async function's promise is sure to be new; the host may itself handle any other.
        const at = isAsyncFunction(target) && result instanceof Promise && directCaller()
        if (!at) return result
        return result.catch((/** @type {unknown} */ error) => {
          const isSwitchedOff = /_DISABLED$/.test(Object(error).code)
          if (isBug(error) || isSwitchedOff) seen('watch/host-threw', { member, at, error: errorText(error) })
          throw error
        })
      } catch (error) {
        const at = directCaller()
        if (at) seen('watch/host-threw', { member, at, error: errorText(error) })
        throw error
      }
    },
  })

/** @type {(what: string, definition: any) => void} */
function noteRegistered(what, definition) {
  const at = anyCaller()
  if (at) seen('watch/registered', { what, name: String(definition?.name ?? definition), at })
}

/** @type {(route: any, method: 'handler' | 'fetch') => unknown} */
function watchedRoute(route, method) {
  // The connection's routes come by way of the host's own code, and so do its own on the web server.
  const at = method === 'fetch' ? anyCaller() : directCaller()
  if (!at || typeof route?.[method] !== 'function') return route
  seen('watch/route', { route: route.path, at })
  /** @param {unknown[]} args */
  async function handler(...args) {
    try {
      entering(at)
      return await route[method](...args)
    } catch (error) {
      seen('watch/route-threw', { route: route.path, at: placeOf(error), error: errorText(error) })
      throw error
    }
  }
  return Object.create(route, { [method]: { value: handler, enumerable: true } })
}

/** @param {any} definition */
function watchedTool(definition) {
  const at = anyCaller()
  if (!at || typeof definition?.execute !== 'function') return definition
  const tool = definition.name
  seen('watch/tool', { tool, at })
  tools.set(tool, definition)
  /** @param {unknown[]} args */
  async function execute(...args) {
    try {
      entering(at)
      return await definition.execute(...args)
    } catch (error) {
      seen('watch/tool-threw', { tool, at: placeOf(error), error: errorText(error) })
      throw error
    }
  }
  return Object.create(definition, {
    ...Object.getOwnPropertyDescriptors(definition),
    execute: { value: execute, enumerable: true },
  })
}

/**
 * @param {string} owner
 * @param {unknown} instance
 * @param {string[]} replacements members whose use shows that the plugin knows the newer API
 */
function watchMembers(owner, instance, replacements) {
  if (typeof instance !== 'object' || instance === null) return
  /** @type {object[]} */
  const levels = []
  for (
    let level = Object.getPrototypeOf(instance);
    level && level !== Object.prototype;
    level = Object.getPrototypeOf(level)
  ) {
    // A built-in class, such as Map, is everyone's.
    if (Reflect.get(globalThis, level.constructor?.name)?.prototype === level) return
    levels.push(level)
  }
  for (const level of levels.filter((each) => !instrumented.has(each) && Object.isExtensible(each))) {
    instrumented.add(level)
    for (const [name, { value, writable }] of Object.entries(Object.getOwnPropertyDescriptors(level))) {
      if (typeof value !== 'function' || !writable || name === 'constructor') continue
      const member = `${owner}.${name}`
      Reflect.set(level, name, watchedMethod(owner, member, value, replacements.includes(member)))
    }
    if (Object.getPrototypeOf(level) !== Object.prototype) continue
    // All services share their last class, so each is asked for its own name.
    const trap = lastResort((receiver) => (level.constructor.name === 'Service' ? receiver.name : owner))
    instrumented.add(trap)
    Object.setPrototypeOf(level, trap)
  }
}

module.exports = { registeredTools: () => [...tools.values()], watchMembers }
