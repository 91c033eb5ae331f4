// Tells, from a stack, whether the plugin under test is behind a call or an error, and where.
'use strict'

const FOLDERS = String(process.env.CONFORMANCE_SUBJECT)
  .split(',')
  .map((name) => `/node_modules/${name}/`)
const GO_BETWEENS = /\bnode:|<anonymous>\)|\/@deepseek-ai\/cordis|\/probes\//

/** @type {(frame: string) => string | undefined} */
const folderIn = (frame) => FOLDERS.find((folder) => frame.includes(folder))

/** What follows the plugin's folder in a path or a frame. @param {string} text */
function ownFile(text) {
  const folder = folderIn(text)
  return folder && text.slice(text.indexOf(folder) + folder.length)
}

/** The stack, innermost first. */
function frames() {
  const limit = Error.stackTraceLimit
  Error.stackTraceLimit = 30
  const { stack = '' } = new Error()
  Error.stackTraceLimit = limit
  return stack.split('\n').slice(1)
}

/**
 * The plugin's innermost file and line in a stack, such as `lib/index.js:12`.
 * @type {(stack: string[]) => string | undefined}
 */
function placeIn(stack) {
  for (const frame of stack) {
    const place = /^(.+?:\d+)/.exec(ownFile(frame) ?? '')
    if (place) return place[1]
  }
  return undefined
}

/** Where the plugin made the current call itself, or through Cordis; undefined if it did not. */
const directCaller = () =>
  placeIn(
    frames()
      .filter((f) => folderIn(f) || !GO_BETWEENS.test(f))
      .slice(0, 1),
  )

/** Where the plugin is on the stack, if it is. */
const anyCaller = () => placeIn(frames())

/** @type {(error: any) => string | undefined} */
const placeOf = (error) => placeIn(String(error?.stack).split('\n'))

/** @type {(fiber: any, rows: string[]) => boolean} */
function belongsTo(fiber, rows) {
  if (rows.includes(fiber.entry?.options.id)) return true
  return fiber.parent.fiber !== fiber && belongsTo(fiber.parent.fiber, rows)
}

module.exports = { directCaller, anyCaller, placeOf, belongsTo, ownFile }
