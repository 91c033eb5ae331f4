'use strict'
const { appendFileSync } = require('node:fs')
const { launch } = require('../launch.cjs')
const { describe, record } = require('../record.cjs')
const { companionBehind, ownFrame, placeOf } = require('./caller.cjs')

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

const placesWithAStack = new Set()

/** It goes to a file of its own, since it is for the author's terminal and no trace. @param {any} error */
function saveStack(error) {
  const place = placeOf(error)
  if (!place || placesWithAStack.has(place) || placesWithAStack.size >= MAX_OF_A_KIND) return
  placesWithAStack.add(place)
  const frames = String(error.stack)
    .split('\n')
    .filter((line) => /^\s+at /.test(line))
  const text = [describe(error), ...frames.map(ownFrame).filter(Boolean)].join('\n')
  appendFileSync(launch.stacks, `${JSON.stringify({ label: 'Stack', text, place })}\n`)
}

/** The text of an error. If it began in a companion, that is recorded too. @param {unknown} error */
function errorText(error) {
  attempt('stacks', () => saveStack(error))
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

module.exports = { attempt, errorText, isBug, saveStack, seen }
