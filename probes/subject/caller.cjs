// Tells, from a stack, whether the plugin under test is behind a call or an error, and where.
'use strict'

const { launch } = require('../launch.cjs')
const { inSource } = require('./sources.cjs')

const { subject = [], companions = [], rows: ownRows = [] } = launch.watch ?? {}
const FOLDERS = subject.map(({ folder }) => folder)
const GO_BETWEENS = /\bnode:|<anonymous>\)|\/@deepseek-ai\/cordis|\/probes\//

/** @type {(frame: string) => string | undefined} */
const folderIn = (frame) => FOLDERS.find((folder) => frame.includes(folder))

/** What follows the plugin's folder in a path or a frame. @param {string} text */
function ownFile(text) {
  const folder = folderIn(text)
  return folder && text.slice(text.indexOf(folder) + folder.length)
}

/** A frame of the plugin's as its author knows it; undefined for any other. @param {string} frame */
function ownFrame(frame) {
  const folder = folderIn(frame)
  return folder && inSource(frame, folder)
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
    const place = /^(.+?:\d+)/.exec(ownFile(ownFrame(frame) ?? '') ?? '')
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

/** @type {(stack: string[], plugins: typeof subject) => string | undefined} */
function innermostOf(stack, plugins) {
  for (const frame of stack) {
    const found = plugins.find(({ folder }) => frame.includes(folder))
    if (found) return found.name
  }
  return undefined
}

/** Whether the plugin or one of its companions is on the stack. */
const isAnyPluginCalling = () => innermostOf(frames(), [...subject, ...companions]) !== undefined

const isCompanionCalling = () => companions.length > 0 && innermostOf(frames(), companions) !== undefined

/** The companion in whose code the error began, if it began in one. @param {any} error */
function companionBehind(error) {
  const name = innermostOf(String(error?.stack).split('\n'), [...subject, ...companions])
  return subject.some((plugin) => plugin.name === name) ? undefined : name
}

/** Whether the fiber is one of the plugin's rows, or lies below one. @type {(fiber: any) => boolean} */
function isOwnFiber(fiber) {
  if (ownRows.includes(fiber.entry?.options.id)) return true
  return fiber.parent.fiber !== fiber && isOwnFiber(fiber.parent.fiber)
}

module.exports = {
  anyCaller,
  companionBehind,
  directCaller,
  isAnyPluginCalling,
  isCompanionCalling,
  isOwnFiber,
  ownFile,
  ownFrame,
  placeOf,
}
