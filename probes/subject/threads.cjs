// Counts compression and cryptography on Node's thread pool, which Node does not list as active.
'use strict'
const { around } = require('../around.cjs')

let running = 0

function countThreads() {
  for (const owner of /** @type {any[]} */ ([require('node:zlib'), require('node:crypto')])) {
    for (const method of Object.keys(owner).filter((name) => `${name}Sync` in owner)) {
      around(owner, method, (_self, args, proceed) => {
        const callback = args.at(-1)
        if (typeof callback !== 'function') return proceed()
        args[args.length - 1] = (/** @type {unknown[]} */ ...results) => {
          running -= 1
          callback(...results)
        }
        const result = proceed() // bad arguments throw here, and then no callback comes
        running += 1
        return result
      })
    }
  }
}

module.exports = { countThreads, usesThreads: () => running > 0 }
