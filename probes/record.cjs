'use strict'
const { openSync, writeSync } = require('node:fs')
const { launch } = require('./launch.cjs')

/** @type {number | undefined} */
let descriptor

/**
 * Append one record to the trace. The write is synchronous, so it survives SIGKILL and keeps
 * its place among the records that the harness appends to the same file.
 * @template {keyof import('./protocol.js').Records} Kind
 * @param {Kind} kind
 * @param {import('./protocol.js').Records[Kind]} [fields] metadata only; `undefined` values are left out
 */
function record(kind, fields) {
  descriptor ??= openSync(launch.trace, 'a')
  writeSync(descriptor, jsonLine({ ...fields, kind, ms: Date.now() }))
}

/** @type {(key: string, value: unknown) => unknown} */
const wellFormed = (_key, value) => (typeof value === 'string' ? Buffer.from(value).toString() : value)

/** Without lone surrogates, which the harness would refuse. @param {object} value */
const jsonLine = (value) => `${JSON.stringify(value, wellFormed)}\n`

/** @param {unknown} error */
function describe(error) {
  return error instanceof Error ? `${error.name}: ${error.message}` : String(error)
}

module.exports = { record, describe, jsonLine }
