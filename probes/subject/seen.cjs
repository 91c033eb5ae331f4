'use strict'
const { record } = require('../record.cjs')

const MAX_OF_A_KIND = 1000

/** @type {Map<string, Set<string>>} */
const recorded = new Map()

/**
 * Records each different thing once, so that a plugin in a loop cannot flood the trace.
 * @type {(kind: string, fields: Record<string, unknown>) => void}
 */
function seen(kind, fields) {
  const earlier = recorded.get(kind) ?? new Set()
  const key = JSON.stringify(fields)
  if (earlier.has(key) || earlier.size >= MAX_OF_A_KIND) return
  recorded.set(kind, earlier.add(key))
  record(`watch/${kind}`, fields)
}

/** Not a failure that sound code expects, such as a missing file or server. @param {unknown} error */
const isBug = (error) => error instanceof ReferenceError || (error instanceof TypeError && !error.cause)

module.exports = { seen, isBug }
