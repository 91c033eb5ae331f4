// Preloaded. Attached to the host before any plugin is applied, it records how the plugin
// under test behaves, and what the host keeps to itself about that.
'use strict'
const { format } = require('node:util')
const { around } = require('../around.cjs')
const { describe } = require('../record.cjs')
const { anyCaller, belongsTo, directCaller, placeOf } = require('./caller.cjs')
const { watchFiles } = require('./files.cjs')
const { reportWaterfalls, watchListeners } = require('./listeners.cjs')
const { watchMembers } = require('./members.cjs')
const { isBug, seen } = require('./seen.cjs')

const FIBER_STATES = ['pending', 'loading', 'active', 'failed', 'disposed', 'unloading']

/** @type {any} */
let root
/** @type {string[]} */
let ownRows = []

/** @param {{ type: string, args: unknown[], fiber?: WeakRef<any> }} message */
function recordLog({ type, args, fiber }) {
  const error = args.find((arg) => arg instanceof Error)
  const writer = fiber?.deref()
  if (type === 'error' || type === 'warn') {
    const caller = directCaller()
    const text = format(...args.map((arg) => (arg instanceof Error ? describe(arg) : arg)))
    // What the host logs while it works for the plugin is the host's.
    if (caller || (writer && belongsTo(writer, ownRows))) {
      seen('logged', { level: type, at: placeOf(error) ?? caller, error: text })
    }
  }
}

/** @param {any} fiber */
function recordFiber(fiber) {
  const state = FIBER_STATES[fiber.state]
  if (state !== 'pending' && state !== 'failed') return
  seen('fiber', {
    row: fiber.entry?.options.id,
    own: belongsTo(fiber, ownRows),
    child: fiber.entry?.fiber?.uid !== fiber.uid,
    state,
    waitsFor: Object.keys(fiber.inject ?? {}).filter((name) => fiber.ctx.get(name) === undefined),
    error: fiber._error && describe(fiber._error),
    at: placeOf(fiber._error),
  })
}

function recordFibers() {
  for (const runtime of root.registry.values()) for (const fiber of runtime.fibers) recordFiber(fiber)
}

/**
 * Called by an expression in the overlay, which the loader evaluates before it has imported anything.
 * @param {any} ctx
 * @param {{ rows: string[], replacements: string[] }} options
 */
function attach(ctx, { rows, replacements }) {
  if (root) return
  Error.stackTraceLimit = 50 // the watch adds frames of its own between an error and the plugin
  root = ctx.root
  ownRows = rows
  watchFiles()
  watchListeners(root, rows)
  const exporter = { levels: { default: 3 }, export: recordLog }
  root.logger.exporter(exporter)
  // That one is disposed with the tree, before a disposer's error is logged.
  root.logger.exporters?.set('conformance', exporter)
  for (const type of ['warn', 'error']) {
    around(console, type, (_self, args, proceed) => {
      // Plugins print news there too, so only a programming error counts, and no text around it.
      const bug = args.find(isBug)
      if (bug) recordLog({ type, args: [bug] })
      return proceed()
    })
  }
  root.on('internal/status', (/** @type {any} */ fiber) => {
    if (FIBER_STATES[fiber.state] === 'failed') recordFiber(fiber)
  })
  // An older host gives up on a pending row before the probe can be asked about it.
  around(root.fiber, 'dispose', (_self, _args, proceed) => {
    recordFibers()
    return proceed()
  })

  /** @param {string} name */
  function watchService(name) {
    const provided = root.reflect._getImpl(name, false)
    if (provided && name !== 'loader' && !belongsTo(provided.fiber, rows))
      watchMembers(name, provided.value, replacements)
  }
  root.on('internal/service', watchService, { global: true })
  root.on(
    'internal/dispatch',
    (/** @type {unknown} */ _mode, /** @type {string} */ name, /** @type {any[]} */ [first]) => {
      if (name === 'session/created') watchMembers('Session', first, replacements)
      if (name === 'agent/created') watchMembers('Agent', first?.agent, replacements)
    },
  )

  around(process, 'emit', (_self, [name, error], proceed) => {
    if (name === 'unhandledRejection' || name === 'uncaughtExceptionMonitor') {
      seen('unhandled', { at: placeOf(error), error: describe(error) })
    }
    return proceed()
  })
  for (const method of ['exit', 'kill', 'abort']) {
    around(process, method, (_self, [pid], proceed) => {
      const at = method !== 'kill' || pid === process.pid ? anyCaller() : undefined
      if (at) seen('ends-process', { at })
      return proceed()
    })
  }
}

/** The state of every row and fiber, and of the plugin's waterfall listeners. */
function report() {
  if (!root) throw new Error('the host did not evaluate the expression that attaches the watch')
  recordFibers()
  reportWaterfalls()
  const entries = [...root.get('loader').entries()].filter(
    ({ options }) => !/^(conformance-|[0-9a-f]{8}$)/.test(options.id),
  )
  /** @type {(wanted: (entry: any) => boolean) => string[]} */
  const ids = (wanted) =>
    entries
      .filter(wanted)
      .map((entry) => entry.options.id)
      .sort()
  seen('rows', {
    all: ids(() => true),
    active: ids((entry) => FIBER_STATES[entry.fiber?.state] === 'active'),
    disabled: ids((entry) => entry.disabled),
  })
}

Reflect.set(globalThis, Symbol.for('dsh-conformance.watch'), { attach, report })
