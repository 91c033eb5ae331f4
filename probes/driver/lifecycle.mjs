// The start and the end of the plugin tree, as a plugin meets them.
import nodeModule from 'node:module'
import { setImmediate as nextTick } from 'node:timers/promises'
import { rootOf, service } from '../host-api.cjs'
import { preloaded } from '../launch.cjs'
import { record } from '../record.cjs'
import { latch } from './latches.mjs'

/** @import { Actions, Context } from './types.mjs' */

let disposed = false

/** @param {Context} ctx */
export function watchLifecycle(ctx) {
  if (!preloaded.isGuarded) throw new Error('the network guard was not preloaded')
  record('probe/loaded')
  ctx.effect(() => () => {
    disposed = true
    record('probe/disposed')
    latch('disposed').resolve()
  })
  process.once('beforeExit', () => record('process/drained'))
  process.once('exit', () => record('probe/finished'))
}

/** @type {(ctx: Context) => Actions} */
export const lifecycleActions = (ctx) => ({
  /** Resolves to the ids of the profile's rows once all have loaded, or to null if the boot failed. */
  async HostReady() {
    const loader = ctx.get('loader')
    await loader?.await().catch(() => {})
    await nextTick() // a host that gives up on a row disposes the tree first
    if (disposed) return null
    nodeModule.flushCompileCache?.() // a host that is killed would never write it
    return [...(loader?.entries() ?? [])].map((entry) => entry.options.id)
  },

  HostActiveRows() {
    const entries = [...service(ctx, 'loader').entries()]
    // The probe's own row is active, whatever number this host has for that.
    const active = entries.find((entry) => entry.options.id === 'conformance-probe').fiber.state
    return entries.filter((entry) => entry.disabled || entry.fiber?.state === active).map((entry) => entry.options.id)
  },

  async HostDisposed() {
    await latch('disposed').promise
    await rootOf(ctx).fiber.await()
  },

  HostExit: () => void service(ctx, 'appExit')(0),

  async ServiceGone({ name }) {
    await latch('disposed').promise
    while (ctx.get(name, false) !== undefined) await nextTick()
    await nextTick() // disposers run side by side
  },

  ServiceLookUp({ name }) {
    const [strict, loose] = [true, false].map((mode) => ctx.get(name, mode) !== undefined)
    record('service/lookup', { service: name, strict, loose })
  },

  /** Loads a plugin that needs a service which is only provided afterwards. */
  async ServiceInjectLate({ needs = 'list' }) {
    const name = `conformance-late-${needs}`
    const inject = { list: [name], object: { [name]: null }, 'among-others': ['llm', name, 'sessions'] }[needs]
    const apply = () => record('plugin/applied', { plugin: 'needs-late-service' })
    const fiber = ctx.plugin({ name: 'conformance-needs-late-service', inject, apply })
    await nextTick()
    record('service/provided')
    ctx.provide(name, {})
    await nextTick()
    await fiber.await()
  },
})
