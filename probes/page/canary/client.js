// A client plugin that uses each promise of the page, and misbehaves in every way that has a sensor.
window.__ModuleLoader__.load({
  id: 'conformance-page-canary',
  /** @param {(name: string) => any} load the page's `require` */
  factory(load) {
    const { createElement: h, useEffect } = load('react')
    const KINDS = ['single', 'list', 'keyed', 'chain']

    /** @type {(name: string, find: () => unknown) => Promise<void>} */
    async function fact(name, find) {
      try {
        window.conformance.record('page/fact', { name, value: String(await find()) })
      } catch (error) {
        window.conformance.record('page/fact', { name, value: 'threw', error: String(error) })
      }
    }
    function fail() {
      throw new TypeError('the canary fails on purpose')
    }
    /** @param {string} path */
    const textAt = async (path) => (await fetch(path)).text()

    fact('table-module', () => typeof load('@deepseek-ai/dsh-client-ui-primitives').Button)
    fact('plugin-module', () => typeof load('@deepseek-ai/dsh-client-modules/client').apply)
    fact('unknown-module', () => typeof load('conformance-no-such-module'))

    /** @param {any} props */
    function Frame({ renderSlot, renderSlotChain, t }) {
      useEffect(() => void fact('locale', () => t('word')), [t])
      return h(
        'div',
        { style: { pointerEvents: 'auto' } },
        h('button', { type: 'button', onClick: fail }, 'Fail'),
        renderSlot('canary.single', {}),
        renderSlot('canary.list', {}),
        renderSlot('canary.keyed', {}, { entryKey: 'keyed' }),
        renderSlotChain('canary.chain', {}),
      )
    }

    /** @param {any} ctx */
    function apply(ctx) {
      /** @type {(name: string, options: object, view: unknown) => void} */
      const fill = (name, options, view) => ctx.slots.inject(name, () => ctx.slots.register({ name, ...options }, view))
      ctx.effect(() => ctx.locale.register('canary', { en: { word: 'translated' }, zh: { word: '已翻译' } }))
      const children = Object.fromEntries(KINDS.map((kind) => [`canary.${kind}`, { kind, scope: 'root' }]))
      fill('shell.overlay', { id: 'frame', locale: 'canary', children }, Frame)
      fill('canary.single', {}, () => h('p', null, 'single'))
      fill('canary.list', { id: 'crashing' }, fail)
      fill('canary.list', { id: 'list' }, () => h('p', null, 'list'))
      fill('canary.keyed', { key: 'keyed' }, () => h('p', null, 'keyed'))
      fill('canary.chain', { select: () => ({}) }, () => h('p', null, 'chain'))
      fill('canary.no-such-slot', { id: 'waiting' }, fail)

      fact('route', () => textAt('/canary/route'))
      fact('fetch-route', () => textAt('/api/canary/fetch'))
      fact('rpc', async () => (await ctx.connection.rpc.call('/canary-rpc', 'read', {})).value)
      fetch('/canary/no-such-route', { method: 'POST' })
    }

    return { inject: ['slots', 'locale', 'connection'], apply }
  },
})
