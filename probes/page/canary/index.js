// The server half of the page's canary: each of the three ways from a page to its plugin.
export const name = 'conformance-page-canary'

const ANSWER = 'reached'

/** Each in a fiber of its own, so that a way which this host lacks costs no other. @param {any} ctx */
export function apply(ctx) {
  ctx.inject(['webServer'], (/** @type {any} */ web) => {
    /** @type {(request: unknown, response: any) => void} */
    const handler = (_request, response) => response.end(ANSWER)
    web.effect(() => web.webServer.register({ kind: 'exact', path: '/canary/route', handler }))
  })
  ctx.inject(['connection'], (/** @type {any} */ { connection }) => {
    connection.fetch?.register({
      path: '/api/canary/fetch',
      methods: ['GET'],
      requestBody: 'buffered',
      fetch: async () => new Response(ANSWER),
    })
  })
  ctx.inject(['connection', 'webServer'], (/** @type {any} */ { connection }) => {
    connection.rpc.handle('/canary-rpc', async () => ({ ok: true, value: ANSWER }), { authority: 'loopback' })
  })
}
