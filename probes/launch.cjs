// What the tool told this launch, and the state that its probes share.
'use strict'

/** @type {import('./protocol.js').Launch} */
const launch = JSON.parse(String(process.env.CONFORMANCE_LAUNCH))

const KEY = Symbol.for('dsh-conformance')
if (!(KEY in globalThis)) Reflect.set(globalThis, KEY, {})

/**
 * The preloaded scripts leave themselves here. The wheel's executable would give an import a second
 * copy of them, which has seen nothing.
 * @type {{ isGuarded?: boolean, subject?: typeof import('./subject/index.cjs') }}
 */
const preloaded = Reflect.get(globalThis, KEY)

module.exports = { launch, preloaded }
