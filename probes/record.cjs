'use strict'
const { openSync, writeSync } = require('node:fs')

/** @type {number | undefined} */
let descriptor

/**
 * Append one record to the trace. The write is synchronous, so it survives SIGKILL and keeps
 * its place among the records that the harness appends to the same file.
 * @param {string} kind
 * @param {Record<string, unknown>} [fields] metadata only; `undefined` values are left out
 */
function record(kind, fields = {}) {
  descriptor ??= openSync(String(process.env.CONFORMANCE_TRACE), 'a')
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
