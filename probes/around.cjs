'use strict'

/**
 * Replace a method with a function that can go on to the original.
 * @param {any} owner
 * @param {string} name
 * @param {(self: any, args: any[], proceed: () => any) => any} replacement may change `args` before it proceeds
 */
function around(owner, name, replacement) {
  const original = owner[name]
  /** @param {any[]} args */
  function replaced(...args) {
    // @ts-expect-error `this` is whatever the method was called on
    return replacement(this, args, () => original.apply(this, args))
  }
  // Symbols tell util.promisify how to shape the results.
  for (const symbol of Object.getOwnPropertySymbols(original)) Reflect.set(replaced, symbol, original[symbol])
  owner[name] = replaced
}

module.exports = { around }
