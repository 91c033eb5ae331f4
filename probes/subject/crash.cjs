// Kills the process the moment that a file holds a given text, whichever way it was written.
'use strict'
const fs = require('node:fs')
const path = require('node:path')
const { around } = require('../around.cjs')
const { record } = require('../record.cjs')

/** @typedef {import('../protocol.js').SubjectCrashAt} CrashPoint */

/** @type {CrashPoint | undefined} */
let armed

/** @param {CrashPoint} point */
function isReached({ root, pattern, text }) {
  try {
    return fs.globSync(pattern, { cwd: root }).some((name) => fs.readFileSync(path.join(root, name)).includes(text))
  } catch {
    return false // a file went while it was being looked at
  }
}

function crashIfReached() {
  const point = armed
  armed = undefined // looking uses the methods that are being watched
  if (point && isReached(point)) {
    record('process/crashing')
    process.kill(process.pid, 'SIGKILL')
  }
  armed = point
}

/** @type {<T>(result: T) => T} */
function thenLook(result) {
  crashIfReached()
  return result
}

function watchWrites() {
  for (const method of ['link', 'rename', 'writeFile', 'appendFile', 'copyFile']) {
    around(fs, `${method}Sync`, (_self, _args, proceed) => thenLook(proceed()))
    around(fs.promises, method, (_self, _args, proceed) => proceed().then(thenLook))
    around(fs, method, (_self, args, proceed) => {
      const callback = args.at(-1)
      if (armed) args[args.length - 1] = (/** @type {unknown} */ error) => callback(thenLook(error))
      return proceed()
    })
  }
  around(fs, 'fsyncSync', (_self, _args, proceed) => thenLook(proceed()))
}

/** @param {CrashPoint} point */
function crashAt(point) {
  armed = point
}

module.exports = { crashAt, crashIfReached, watchWrites }
