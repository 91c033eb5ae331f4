// Sees the plugin's client register, require its modules and become active.
{
  const watch = window.conformance
  const FIBER_STATES = ['pending', 'loading', 'active', 'failed', 'disposed', 'unloading']
  const ASKED_OF_ANYTHING = new Set(['then', 'default', '__esModule', 'toJSON'])
  /** @type {Set<string>} */
  const registered = new Set()
  /** @type {any} */
  let root

  /** @param {unknown} id */
  const isOwn = (id) => watch.packages.includes(String(id).replace(/\/client$/, ''))
  /** @type {(fiber: any) => boolean} */
  watch.isOwnFiber = (fiber) =>
    isOwn(fiber.entry?.options.name) || (fiber.parent.fiber !== fiber && watch.isOwnFiber(fiber.parent.fiber))

  /** @type {(module: string, exports: any) => unknown} */
  function watchedExports(module, exports) {
    if (!module.startsWith('@') || typeof exports !== 'object' || exports === null) return exports
    return new Proxy(exports, {
      get(target, name) {
        if (typeof name === 'string' && !(name in target) && !ASKED_OF_ANYTHING.has(name)) {
          watch.record('page/missing', { module, name, stack: watch.here() })
        }
        return target[name]
      },
    })
  }

  /** @param {any} registration */
  function watchedRegistration(registration) {
    registered.add(String(registration?.id).replace(/\/client$/, ''))
    if (!isOwn(registration?.id) || typeof registration.factory !== 'function') return registration
    /** @param {Function} require */
    function factory(require) {
      const watched = new Proxy(require, {
        apply: (target, self, args) => watchedExports(String(args[0]), Reflect.apply(target, self, args)),
      })
      try {
        return registration.factory(watched)
      } catch (error) {
        watch.record('page/factory-threw', watch.failure(error))
        throw error
      }
    }
    return { ...registration, factory }
  }

  /** @param {any} fiber */
  function recordFiber(fiber) {
    const state = FIBER_STATES[fiber.state]
    const [own, child] = [watch.isOwnFiber(fiber), fiber.entry?.fiber?.uid !== fiber.uid]
    if (state !== 'pending' && state !== 'failed' && !(own && !child)) return
    const waitsFor = Object.keys(fiber.inject ?? {}).filter((name) => fiber.ctx.get(name) === undefined)
    const failure = fiber._error ? watch.failure(fiber._error) : {}
    watch.record('page/fiber', { module: fiber.entry?.options.name, own, child, state, waitsFor, ...failure })
  }

  /** @param {any} ctx */
  function attach(ctx) {
    root = ctx[Symbol.for('cordis.root')] ?? ctx.root
    const look = () => watch.attachSlots(root.get('slots', false))
    root.on('internal/service', look, { global: true })
    root.on('internal/status', (/** @type {any} */ fiber) => {
      look()
      if (FIBER_STATES[fiber.state] === 'failed') recordFiber(fiber)
    })
  }

  /** The first plugin that the page applies is the module system's own. @param {any} loader */
  function watchCreation(loader) {
    loader.create = new Proxy(loader.create, {
      apply(create, self, args) {
        watch.react = args[0]?.staticModules?.react
        const system = /** @type {any} */ (Reflect.apply(create, self, args))
        const [first] = system.loadCache.values()
        const { apply } = first.exports
        first.exports.apply = (/** @type {any[]} */ ...given) => {
          attach(given[0])
          return apply(...given)
        }
        return system
      },
    })
  }

  /** @type {any} */
  let loader
  Object.defineProperty(window, '__ModuleLoader__', {
    get: () => loader,
    set(value) {
      loader = value
      watchCreation(loader)
      // The host replaces `load` at boot, and then hands it what was queued.
      const queued = new WeakSet()
      let { load } = loader
      Object.defineProperty(loader, 'load', {
        get: () => (/** @type {any} */ registration) => {
          const watched = queued.has(registration) ? registration : watchedRegistration(registration)
          if (watched instanceof Object) queued.add(watched)
          return load.call(loader, watched)
        },
        set(replacement) {
          load = replacement
        },
      })
    },
  })

  watch.report = () => {
    /** @type {string[]} */
    const listed = window.__DSH_BOOT__?.entries?.map((/** @type {any} */ { id }) => id) ?? []
    watch.record('page/client', {
      listed: listed.some(isOwn),
      registered: [...registered].some(isOwn),
      strangers: [...registered].filter((id) => !listed.includes(id)),
    })
    for (const runtime of root?.registry.values() ?? []) for (const fiber of runtime.fibers) recordFiber(fiber)
  }
}
