// Sees each entry of the plugin's find its slot, mount or crash.
{
  const watch = window.conformance
  /** The plugin's entries, by the components that wrap them. @type {Map<unknown, { slot: string, entry: string }>} */
  watch.entries = new Map()
  let isAttached = false

  /** @type {(options: any) => { slot: string, entry: string }} */
  const nameOf = (options) => ({ slot: String(options?.name), entry: String(options?.id ?? options?.key ?? '') })

  /** @type {(name: object, component: any) => unknown} */
  function wrapped(name, component) {
    const { createElement, useEffect } = watch.react
    /** @param {object} props */
    function Entry(props) {
      useEffect(() => watch.record('page/entry-mounted', name), [])
      return createElement(component, props)
    }
    watch.entries.set(Entry, name)
    return typeof component === 'function' ? Object.assign(Entry, component) : Entry
  }

  /** @type {(owner: any, method: string, change: (args: any[], proceed: () => unknown) => unknown) => void} */
  function whenThePluginCalls(owner, method, change) {
    owner[method] = new Proxy(owner[method], {
      apply(target, slots, args) {
        const proceed = () => Reflect.apply(target, slots, args)
        return watch.isOwnFiber(slots.ctx.fiber) ? change(args, proceed) : proceed()
      },
    })
  }

  /** @param {any} slots */
  watch.attachSlots = (slots) => {
    if (isAttached || !slots?._core) return
    isAttached = true
    const prototype = Object.getPrototypeOf(slots[Symbol.for('cordis.original')] ?? slots)

    whenThePluginCalls(prototype, 'inject', (args, proceed) => {
      const [slot, callback] = args
      watch.record('page/slot-awaited', { slot, stack: watch.here() })
      args[1] = new Proxy(callback, {
        apply(target, self, rest) {
          watch.record('page/slot-found', { slot })
          return Reflect.apply(target, self, rest)
        },
      })
      return proceed()
    })

    whenThePluginCalls(prototype, 'register', (args, proceed) => {
      const [name, stack] = [nameOf(args[0]), watch.here()]
      args[1] = wrapped(name, args[1])
      try {
        const dispose = proceed()
        watch.record('page/entry', { ...name, stack })
        return dispose
      } catch (error) {
        watch.record('page/entry-refused', { ...name, ...watch.failure(error), stack })
        throw error
      }
    })

    /** @type {(slot: string, entry: any, error: unknown) => void} */
    function recordCrash(slot, entry, error) {
      const own = watch.entries.get(entry?.component)
      const name = own ?? { ...nameOf(entry?.options), slot }
      watch.record('page/entry-crashed', { ...name, own: Boolean(own), ...watch.failure(error) })
    }
    slots.onEntryError(recordCrash)
  }
}
