// Attached to the host before any plugin is applied, it records how the plugin
// under test behaves, and what the host keeps to itself about that.
'use strict'
const { format } = require('node:util')
const { around } = require('../around.cjs')
const { watchComputing } = require('./blocking.cjs')
const { anyCaller, isOwnFiber, directCaller, ownFile, placeOf } = require('./caller.cjs')
const { watchFiles } = require('./files.cjs')
const { reportWaterfalls, watchListeners } = require('./listeners.cjs')
const { noteProvided, reportLookups, watchLookups } = require('./lookups.cjs')
const { watchMembers } = require('./members.cjs')
const { failureOf, rawService, rootOf } = require('../host-api.cjs')
const { launch } = require('../launch.cjs')
const { attempt, errorText, isBug, seen } = require('./seen.cjs')

const FIBER_STATES = ['pending', 'loading', 'active', 'failed', 'disposed', 'unloading']

/** @type {any} */
let root

/** @param {{ type: string, args: unknown[], fiber?: WeakRef<any> }} message */
function recordLog({ type, args, fiber }) {
  const error = args.find((arg) => arg instanceof Error)
  const writer = fiber?.deref()
  if (type === 'error' || type === 'warn') {
    const caller = directCaller()
    const text = format(...args.map((arg) => (arg instanceof Error ? errorText(arg) : arg)))
    const [, file = '', why] = /^skill file (.*SKILL\.md) ignored: (.*)/.exec(text) ?? []
    if (ownFile(file)) seen('watch/skill-ignored', { at: ownFile(file), error: why })
    // What the host logs while it works for the plugin is the host's.
    if (caller || (writer && isOwnFiber(writer))) {
      seen('watch/logged', { level: type, at: placeOf(error) ?? caller, error: text })
    }
  }
}

/** @param {any} fiber */
function recordFiber(fiber) {
  const state = FIBER_STATES[fiber.state]
  if (state !== 'pending' && state !== 'failed') return
  const failure = failureOf(fiber)
  seen('watch/fiber', {
    row: fiber.entry?.options.id,
    own: isOwnFiber(fiber),
    child: fiber.entry?.fiber?.uid !== fiber.uid,
    state,
    waitsFor: Object.keys(fiber.inject ?? {}).filter((name) => fiber.ctx.get(name) === undefined),
    error: failure ? errorText(failure) : undefined,
    at: placeOf(failure),
  })
}

function recordFibers() {
  for (const runtime of root.registry.values()) for (const fiber of runtime.fibers) recordFiber(fiber)
}

function watchLog() {
  const exporter = {
    levels: { default: 3 },
    export: (/** @type {any} */ message) => attempt('log', () => recordLog(message)),
  }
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
}

function watchFibers() {
  root.on('internal/status', (/** @type {any} */ fiber) => {
    if (FIBER_STATES[fiber.state] === 'failed') attempt('fibers', () => recordFiber(fiber))
  })
  // An older host gives up on a pending row before the probe can be asked about it.
  around(root.fiber, 'dispose', (_self, _args, proceed) => {
    attempt('fibers', recordFibers)
    return proceed()
  })
}

function watchHostObjects() {
  const replacements = launch.watch?.replacements ?? []
  /** @this {any} the context of the service's provider @param {string} name */
  function watchService(name) {
    attempt('members', () => {
      noteProvided(name, this.fiber)
      if (name !== 'loader' && !isOwnFiber(this.fiber)) watchMembers(name, rawService(root, name), replacements)
    })
  }
  root.on('internal/service', watchService, { global: true })
  /** @type {(mode: unknown, name: string, args: any[]) => void} */
  function watchArgument(_mode, name, args) {
    if (name === 'session/created') watchMembers('Session', args?.[0], replacements)
    if (name === 'agent/created') watchMembers('Agent', args?.[0]?.agent, replacements)
  }
  root.on('internal/dispatch', (/** @type {Parameters<typeof watchArgument>} */ ...args) =>
    attempt('members', () => watchArgument(...args)),
  )
}

function watchProcess() {
  around(process, 'emit', (_self, [name, error], proceed) => {
    if (name === 'unhandledRejection' || name === 'uncaughtExceptionMonitor') {
      seen('watch/unhandled', { at: placeOf(error), error: errorText(error) })
    }
    return proceed()
  })
  for (const method of ['exit', 'kill', 'abort']) {
    around(process, method, (_self, [pid], proceed) => {
      const at = method !== 'kill' || pid === process.pid ? anyCaller() : undefined
      if (at) seen('watch/ends-process', { at })
      return proceed()
    })
  }
}

/**
 * Called by an expression in the overlay, which the loader evaluates before it has imported anything.
 * @param {any} ctx
 */
function attach(ctx) {
  if (root) return
  Error.stackTraceLimit = 50 // the watch adds frames of its own between an error and the plugin
  root = rootOf(ctx)
  attempt('files', watchFiles)
  attempt('listeners', () => watchListeners(root))
  attempt('log', watchLog)
  attempt('fibers', watchFibers)
  attempt('members', watchHostObjects)
  attempt('lookups', () => watchLookups(root))
  attempt('process', watchProcess)
  attempt('waits', watchComputing)
}

function recordRows() {
  const entries = [...root.get('loader').entries()].filter(
    ({ options }) => !/^(conformance-|[0-9a-f]{8}$)/.test(options.id),
  )
  /** @type {(wanted: (entry: any) => boolean) => string[]} */
  const ids = (wanted) =>
    entries
      .filter(wanted)
      .map((entry) => entry.options.id)
      .sort()
  seen('watch/rows', {
    all: ids(() => true),
    active: ids((entry) => FIBER_STATES[entry.fiber?.state] === 'active'),
    disabled: ids((entry) => entry.disabled),
  })
}

/** Records the state of every row and fiber, and of the plugin's waterfall listeners. */
function report() {
  if (!root) throw new Error('the host did not evaluate the expression that attaches the watch')
  attempt('fibers', recordFibers)
  attempt('rows', recordRows)
  attempt('lookups', () => reportLookups(root))
  reportWaterfalls()
}

module.exports = { attach, report }
