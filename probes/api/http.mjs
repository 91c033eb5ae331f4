// Requests to the host's own web server. `fetch` would not let a test set Host or Origin.
import { once } from 'node:events'
import http from 'node:http'
import { text } from 'node:stream/consumers'

/** @import { Lab } from './lab.mjs' */

/** The confinement looks at each new connection, which takes longer than the request. */
const agent = new http.Agent({ keepAlive: true })

/** @param {Lab} lab */
export const originOf = (lab) => `http://127.0.0.1:${lab.ctx.webServer.port}`

/**
 * @param {Lab} lab
 * @param {string} path
 * @param {http.RequestOptions & { body?: string }} [options]
 * @returns {Promise<{ status: number, body: string, cookies: string[] }>}
 */
export async function request(lab, path, { body, ...options } = {}) {
  const sent = http.request(new URL(path, originOf(lab)), { agent, ...options }).end(body)
  const [response] = await once(sent, 'response')
  return { status: response.statusCode, body: await text(response), cookies: response.headers['set-cookie'] ?? [] }
}

const logins = new WeakMap()

/** The headers of a browser that has logged in. Up to 0.1.1 there is no login. @param {Lab} lab */
export async function loggedIn(lab) {
  if (logins.has(lab)) return logins.get(lab)
  const url = lab.ctx.connection.authenticatedUrl?.(originOf(lab))
  const { cookies } = url ? await request(lab, url) : { cookies: [] }
  logins.set(lab, { cookie: cookies.map((cookie) => cookie.split(';')[0]).join('; ') })
  return logins.get(lab)
}
