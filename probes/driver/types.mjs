// The parts of the host that the probes touch. The host's own types differ by version,
// and whether it honours these is what is being tested, so payloads stay loose.

/**
 * @typedef {object} Context
 * @property {(name: string, strict?: boolean) => any} get
 * @property {(event: string, listener: (...args: any[]) => unknown, options?: object) => () => void} on
 * @property {(setup: () => () => unknown) => () => void} effect
 * @property {(plugin: object) => any} plugin
 * @property {(name: string, value: unknown) => () => void} provide
 */

/** @typedef {{ seq: number, type: string, data?: any }} SessionEvent */

/**
 * @typedef {object} Session
 * @property {{ id: string, version: number, cwd?: string }} header
 * @property {number} seq
 * @property {(type: string, data: object, options?: object) => SessionEvent} append
 * @property {SessionEvent[]} [events]
 * @property {(from?: number, to?: number) => SessionEvent[]} [snapshotEvents]
 */

/**
 * @typedef {object} Agent
 * @property {Session} session
 * @property {Context} ctx
 * @property {(message: object) => void} followup
 * @property {(message: object) => void} inject
 * @property {(cause: object) => void} cancel
 * @property {() => Promise<void>} whenIdle
 */

/** @typedef {import('../protocol.js').Actions} AllActions */
/** @typedef {Partial<AllActions>} Actions some of what the harness can ask for */

export {}
