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
  // Node 26 has methods that cannot be assigned to, but can be defined anew.
  if (!Reflect.set(owner, name, replaced)) Reflect.defineProperty(owner, name, { value: replaced })
}

module.exports = { around }
