import { loggedIn, originOf, request } from './http.mjs'
import { fail, mark, marksIn, verdictOn } from './observe.mjs'

/** @import { Lab } from './lab.mjs' */
/** @import { Experiments, Listener } from './types.js' */

export const inject = ['webServer', 'connection']

/** @type {(kind: string, path: string) => { kind: string, path: string, handler: Listener }} */
const route = (kind, path) => ({ kind, path, handler: (_, response) => response.end(`${kind} ${path}`) })

/** @type {(lab: Lab, kind: string, path: string, handler?: Listener) => () => void} */
const serve = (lab, kind, path, handler) =>
  lab.ctx.effect(() => lab.ctx.webServer.register({ ...route(kind, path), ...(handler && { handler }) }))

/** @type {(lab: Lab, path: string) => Promise<number>} */
const statusOf = async (lab, path) => (await request(lab, path, { headers: await loggedIn(lab) })).status

/** Which of our routes answers, or `none`. @type {(lab: Lab, path: string, headers?: Record<string, string>) => Promise<string>} */
async function answerTo(lab, path, headers) {
  const { body } = await request(lab, path, { headers: headers ?? (await loggedIn(lab)) })
  return /^(exact|prefix) \//.test(body) ? body : 'none'
}

/** @param {any} scope */
const guardedRoute = (scope) =>
  scope.connection.fetch.register({
    path: '/api/probe',
    methods: ['GET'],
    requestBody: 'buffered',
    fetch: async () => new Response(mark('reached')),
  })

/** The status that each kind of caller gets. @type {(lab: Lab, path: string) => Promise<object>} */
async function statusesAt(lab, path) {
  const login = await loggedIn(lab)
  /** @param {Record<string, string>} headers */
  const status = async (headers) => (await request(lab, path, { headers })).status
  return {
    loggedIn: await status({ ...login, origin: originOf(lab) }),
    noCookie: await status({}),
    otherPort: await status({ ...login, origin: 'http://127.0.0.1:1' }),
    otherHost: await status({ ...login, host: 'example.invalid' }),
    crossSite: await status({ ...login, 'sec-fetch-site': 'cross-site' }),
  }
}

/** @param {Lab} lab */
const indexMarks = async (lab) => marksIn((await request(lab, '/', { headers: await loggedIn(lab) })).body)

/** @type {Experiments} */
export const experiments = {
  async 'exact-route-wins-then-the-longest-prefix'(lab) {
    for (const path of ['/probe', '/probe/a/b', '/probe/a']) serve(lab, 'prefix', path)
    serve(lab, 'exact', '/probe/a/b')
    return { exact: await answerTo(lab, '/probe/a/b'), below: await answerTo(lab, '/probe/a/b/c') }
  },

  async 'prefix-matches-whole-segments'(lab) {
    serve(lab, 'prefix', '/probe')
    return {
      itself: await answerTo(lab, '/probe'),
      withQuery: await answerTo(lab, '/probe?a=/b'),
      longerWord: await answerTo(lab, '/probes'),
    }
  },

  async 'taken-route-is-refused'(lab) {
    serve(lab, 'exact', '/probe')
    return {
      sameKind: await verdictOn(() => serve(lab, 'exact', '/probe')),
      otherKind: await verdictOn(() => serve(lab, 'prefix', '/probe')),
    }
  },

  async 'failing-handler-gives-400'(lab) {
    serve(lab, 'exact', '/probe/throws', fail)
    serve(lab, 'exact', '/probe/rejects', async () => fail())
    return {
      throws: await statusOf(lab, '/probe/throws'),
      rejects: await statusOf(lab, '/probe/rejects'),
    }
  },

  async 'disposed-route-is-gone'(lab) {
    const { scope, unload } = await lab.plugin(inject)
    scope.effect(() => scope.webServer.register(route('exact', '/probe')))
    const before = await answerTo(lab, '/probe')
    await unload()
    return { before, after: await answerTo(lab, '/probe'), again: await verdictOn(() => serve(lab, 'exact', '/probe')) }
  },

  async 'plain-route-needs-no-login'(lab) {
    for (const path of ['/probe', '/api/probe']) serve(lab, 'exact', path)
    return { outside: await answerTo(lab, '/probe', {}), underApi: await answerTo(lab, '/api/probe', {}) }
  },

  /** Steps are `add KIND PATH`, `remove KIND PATH` and `get PATH`. */
  async 'routes-agree-with-the-model'(lab, steps) {
    const disposers = new Map()
    const answers = []
    for (const step of steps) {
      const [verb, kind, path] = step.split(' ')
      const key = `${kind} ${path}`
      if (verb === 'get') answers.push(await answerTo(lab, kind))
      if (verb === 'add') answers.push(await verdictOn(() => disposers.set(key, serve(lab, kind, path))))
      if (verb === 'remove') answers.push(await verdictOn(() => disposers.get(key)?.()))
    }
    return { answers }
  },

  async 'tap-changes-the-index-until-disposed'(lab) {
    const dispose = lab.ctx.effect(() => lab.ctx.webServer.tapIndex((html) => html + mark('tapped')))
    const before = await indexMarks(lab)
    await dispose()
    return { before, after: await indexMarks(lab) }
  },

  async 'listener-can-add-to-the-index'(lab) {
    await lab.on('webserver/index-inject', (rows) =>
      rows.push({ kind: 'html', placement: 'head', html: mark('added') }),
    )
    return { page: await indexMarks(lab) }
  },

  async 'index-needs-the-login'(lab) {
    return { noCookie: (await request(lab, '/')).status, loggedIn: await statusOf(lab, '/') }
  },

  async 'fetch-route-is-guarded'(lab) {
    guardedRoute(lab.ctx)
    return statusesAt(lab, '/api/probe')
  },

  async 'fetch-route-leaves-with-its-plugin'(lab) {
    const [{ scope, unload }, headers] = [await lab.plugin(inject), await loggedIn(lab)]
    guardedRoute(scope)
    const reached = async () => marksIn((await request(lab, '/api/probe', { headers })).body)
    const before = await reached()
    await unload()
    return { before, after: await reached() }
  },

  async 'plain-route-can-borrow-the-guard'(lab) {
    serve(lab, 'exact', '/probe', (incoming, response) =>
      response.writeHead(lab.ctx.connection.requestRejection(incoming) ?? 200).end(),
    )
    return statusesAt(lab, '/probe')
  },

  async 'rpc-channel-can-be-handled'(lab) {
    const handler = async () => ({ ok: true, value: mark('handled') })
    const { rpc } = /** @type {any} */ (lab.ctx.connection)
    rpc.handle('/probe', handler, { authority: 'loopback' })
    const headers = { ...(await loggedIn(lab)), 'content-type': 'application/json' }
    const body = JSON.stringify({ type: 'client-request', rpcId: 'one', method: 'ask', payload: {} })
    return { answer: marksIn((await request(lab, '/probe/ask', { method: 'POST', headers, body })).body) }
  },

  async 'request-listener-can-refuse-an-api-call'(lab) {
    guardedRoute(lab.ctx)
    await lab.on('connection/request', (_, response) => void response.writeHead(429).end())
    return { loggedIn: await statusOf(lab, '/api/probe'), noCookie: (await request(lab, '/api/probe')).status }
  },
}
