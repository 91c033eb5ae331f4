// Tells the scripted model which requests a plugin makes for itself, by a header.
'use strict'
const { AsyncLocalStorage } = require('node:async_hooks')
const { around } = require('../around.cjs')
const { isAnyPluginCalling } = require('./caller.cjs')

const HEADER = 'x-conformance-plugin'
const MODEL = String(process.env.DEEPSEEK_BASE_URL)

/** @type {AsyncLocalStorage<boolean>} inside a stream of the `llm` service, whether a plugin began it */
const byPlugin = new AsyncLocalStorage()

function markRequests() {
  around(globalThis, 'fetch', (_self, args, proceed) => {
    const [resource, options] = args
    // A plugin may also call the endpoint itself, without the service.
    if (String(resource?.url ?? resource).startsWith(MODEL) && (byPlugin.getStore() ?? isAnyPluginCalling())) {
      const headers = new Headers(options?.headers ?? resource?.headers)
      headers.set(HEADER, 'yes')
      args[1] = { ...options, headers }
    }
    return proceed()
  })
}

/**
 * The same stream, with the requests that it makes marked as a plugin's or as the host's.
 * @type {(isPlugin: boolean, open: () => AsyncIterable<any>) => AsyncIterable<any>}
 */
function asCaller(isPlugin, open) {
  const stream = byPlugin.run(isPlugin, open)
  // What is no stream is passed on as it is, for the host to trip over as it would.
  if (typeof stream?.[Symbol.asyncIterator] !== 'function') return stream
  const source = stream[Symbol.asyncIterator]()
  /** @type {AsyncIterableIterator<any>} */
  const marked = {
    next: () => byPlugin.run(isPlugin, () => source.next()),
    return: async (value) => (await source.return?.(value)) ?? { done: true, value },
    [Symbol.asyncIterator]: () => marked,
  }
  return marked
}

module.exports = { asCaller, markRequests }
