'use strict'
const { launch } = require('../launch.cjs')
const { describe, record } = require('../record.cjs')
const { companionBehind } = require('./caller.cjs')

/** @import { Records } from '../protocol.js' */

const MAX_OF_A_KIND = 1000

/** @type {Map<string, Set<string>>} */
const recorded = new Map()

/**
 * Records each different thing once, so that a plugin in a loop cannot flood the trace.
 * @template {keyof Records} Kind
 * @param {Kind} kind
 * @param {Records[Kind]} fields
 */
function seen(kind, fields) {
  const earlier = recorded.get(kind) ?? new Set()
  const key = JSON.stringify(fields)
  if (earlier.has(key) || earlier.size >= MAX_OF_A_KIND) return
  recorded.set(kind, earlier.add(key))
  record(kind, { plugin: launch.watch?.subject[0]?.name, ...fields })
}

/** The text of an error. If it began in a companion, that is recorded too. @param {unknown} error */
function errorText(error) {
  const plugin = companionBehind(error)
  if (plugin) seen('watch/companion-threw', { plugin, error: describe(error) })
  return describe(error)
}

/** Attaches one part of the probe, or records that this host does not allow it. @type {(part: string, attach: () => void) => void} */
function attempt(part, attach) {
  try {
    attach()
  } catch (error) {
    seen('watch/unattached', { part, error: describe(error) })
  }
}

/** Not a failure that sound code expects, such as a missing file or server. @param {unknown} error */
const isBug = (error) => error instanceof ReferenceError || (error instanceof TypeError && !error.cause)

module.exports = { attempt, errorText, isBug, seen }
