// Named points in time, so that the harness orders things without sleeping.
import { record } from '../record.cjs'

/** @type {Map<string, PromiseWithResolvers<void>>} */
const latches = new Map()

/** @param {string} name */
export function latch(name) {
  const found = latches.get(name) ?? Promise.withResolvers()
  latches.set(name, found)
  return found
}

/** @param {string} name */
export const reach = (name) => latch(`reached ${name}`).resolve()

/**
 * Stay here until the harness releases `name`.
 * @param {string} name
 * @param {string} [session] the label of the session that is held
 */
export async function hold(name, session) {
  record('hold/begin', { hold: name, session })
  reach(name)
  await latch(`released ${name}`).promise
  record('hold/end', { hold: name, session })
}

/** @type {import('./types.mjs').Actions} */
export const latchActions = {
  HoldReached: ({ name }) => latch(`reached ${name}`).promise,
  HoldRelease: ({ name }) => latch(`released ${name}`).resolve(),
}

export const forgetLatches = () => latches.clear()
