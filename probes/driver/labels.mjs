// Traces name sessions and messages by the harness's labels, never by the host's ids.

/** @type {Map<string, string>} */
export const sessionLabels = new Map()
/** @type {Map<string, string>} */
export const messageLabels = new Map()

let unasked = 0

/**
 * The first session that the harness did not open is the headless run's own.
 * @param {import('./types.mjs').Session} session
 */
export function labelOf({ header }) {
  if (!sessionLabels.has(header.id)) sessionLabels.set(header.id, unasked++ === 0 ? 'main' : `other-${unasked}`)
  return sessionLabels.get(header.id)
}
