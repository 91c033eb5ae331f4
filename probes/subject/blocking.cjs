// Sees the event loop blocked, by measures that a busy machine does not stretch.
'use strict'
const childProcess = require('node:child_process')
const { around } = require('../around.cjs')
const { anyCaller } = require('./caller.cjs')
const { seen } = require('./seen.cjs')

const LONG_MS = 1000
const LOOK_EVERY_MS = 100
/** How many starts of an idle Node a wait must outlast. A busy machine slows those as much. */
const STARTS_OF_NODE = 10
const { spawnSync } = childProcess
const untrackedInterval = setInterval

/** @type {string | undefined} */
let lastEntered

/** @param {() => unknown} work */
function timed(work) {
  const began = performance.now()
  work()
  return performance.now() - began
}

function watchWaits() {
  const waits = [
    ...['spawnSync', 'execSync', 'execFileSync'].map((method) => [childProcess, method]),
    [Atomics, 'wait'],
  ]
  for (const [owner, method] of waits) {
    around(owner, String(method), (_self, _args, proceed) => {
      const began = performance.now()
      try {
        return proceed()
      } finally {
        const took = performance.now() - began
        const at = took > LONG_MS && anyCaller()
        if (at && took > STARTS_OF_NODE * timed(() => spawnSync(process.execPath, ['-e', ''], { env: {} }))) {
          seen('watch/blocked', { by: String(method), at })
        }
      }
    })
  }
}

/** Time on the CPU, and not on the clock, so a host that had to wait for its turn does not count. */
function watchComputing() {
  const cpuMs = () => (process.threadCpuUsage?.() ?? process.cpuUsage()).user / 1000
  let before = { cpu: cpuMs(), clock: performance.now() }
  function look() {
    const now = { cpu: cpuMs(), clock: performance.now() }
    const spent = Math.min(now.cpu - before.cpu, now.clock - before.clock)
    if (lastEntered && spent > LONG_MS) seen('watch/blocked', { by: 'computing', at: lastEntered })
    ;[before, lastEntered] = [now, undefined]
  }
  untrackedInterval(look, LOOK_EVERY_MS).unref()
}

/** Notes the place at which the plugin's code was last entered. @param {string | undefined} at */
function entering(at) {
  lastEntered = at
}

module.exports = { entering, watchComputing, watchWaits }
