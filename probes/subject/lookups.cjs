// Sees the plugin ask `ctx.get` for a service before that is there.
'use strict'
const { around } = require('../around.cjs')
const { anyCaller, directCaller, isOwnFiber } = require('./caller.cjs')
const { record } = require('../record.cjs')

/** Where each service was asked for in vain, and never again with success. @type {Map<string, string>} */
const missed = new Map()

/** @param {any} root */
function watchLookups(root) {
  around(Object.getPrototypeOf(root.reflect), 'get', (_self, [name], proceed) => {
    const found = proceed()
    // Looking at the stack is slow, and the host asks for its services all the time.
    const at = (found === undefined || missed.has(name)) && directCaller()
    if (at && found === undefined) missed.set(name, at)
    else if (at) missed.delete(name)
    return found
  })
}

/** A plugin may get the service in another way, such as from `internal/service`. @param {string} service */
function noteUseOf(service) {
  if (missed.has(service) && directCaller()) missed.delete(service)
}

/** A plugin may look for a service in order to provide it itself. @type {(service: string, provider: any) => void} */
function noteProvided(service, provider) {
  if (missed.has(service) && (isOwnFiber(provider) || anyCaller())) missed.delete(service)
}

/** @param {any} root */
function reportLookups(root) {
  const fibers = [...root.registry.values()].flatMap((runtime) => [...runtime.fibers]).filter(isOwnFiber)
  for (const [service, at] of missed) {
    if (fibers.some((fiber) => service in (fiber.inject ?? {}))) continue
    record('watch/missed-service', { service, at, cameLater: root.get(service) !== undefined })
  }
}

module.exports = { noteProvided, noteUseOf, reportLookups, watchLookups }
