// Records the page's errors and calls, and knows when it has come to rest.
{
  const watch = window.conformance
  const QUIET_MS = 250
  /** A page may be animated for ever, and a call may be a long poll. */
  const [MOTION_MS, CALL_MS] = [1200, 6000]
  const MAX_RECORDS = 5000
  const untrackedTimeout = window.setTimeout.bind(window)

  // With no network but loopback the browser says that it is offline, and the UI then never connects.
  Object.defineProperty(Navigator.prototype, 'onLine', { get: () => true })
  Reflect.set(Error, 'stackTraceLimit', 50)

  const recorded = new Set()
  /** Records each different thing once. The harness turns `stack` into a place in the plugin. @type {(kind: string, fields: object) => void} */
  watch.record = (kind, fields) => {
    const json = JSON.stringify({ kind, ...fields })
    if (recorded.has(json) || recorded.size >= MAX_RECORDS) return
    recorded.add(json)
    window.conformanceRecord(json.toWellFormed())
  }
  watch.here = () => new Error().stack
  /** @param {any} error */
  watch.failure = (error) => ({
    error: error instanceof Error || error instanceof DOMException ? `${error.name}: ${error.message}` : String(error),
    stack: error?.stack,
  })

  window.addEventListener('error', ({ error, message, filename, lineno }) => {
    const failure = watch.failure(error ?? message)
    watch.record('page/error', { ...failure, stack: `${failure.stack}\n at ${filename}:${lineno}:1` })
  })
  window.addEventListener('unhandledrejection', ({ reason }) => watch.record('page/error', watch.failure(reason)))
  for (const level of /** @type {const} */ (['warn', 'error'])) {
    console[level] = new Proxy(console[level], {
      apply(log, self, args) {
        const bug = args.find((each) => each instanceof TypeError || each instanceof ReferenceError)
        if (bug) watch.record('page/logged', watch.failure(bug))
        return Reflect.apply(log, self, args)
      },
    })
  }

  /** When each open call began. @type {Set<{ began: number }>} */
  const calls = new Set()
  let lastActive = 0

  /** An RPC whose handler has failed is answered with 200. @param {Response} response */
  async function refusalIn(response) {
    if (!response.headers.get('content-type')?.includes('json')) return undefined
    const body = await response.json().catch(() => undefined)
    const outcome = body?.result ?? body
    return outcome?.ok === false ? String(outcome.error?.message ?? outcome.error) : undefined
  }

  /** @type {(response: Response, method: string, stack: string) => Promise<void>} */
  async function recordCall(response, method, stack) {
    const { origin, pathname } = new URL(response.url, location.href)
    if (origin !== location.origin) return
    // The oldest hosts answer a GET of any path with the app's own page.
    const isHtml = response.headers.get('content-type')?.includes('html')
    const getsTheApp = isHtml && pathname !== '/' && (await response.text()).includes('__DSH_BOOT__')
    const status = getsTheApp ? 404 : response.status
    watch.record('page/call', { path: pathname, method, status, error: await refusalIn(response), stack })
  }

  const untrackedFetch = window.fetch.bind(window)
  /** The line of a script at which each text begins, or 0. @type {(url: string, texts: string[]) => Promise<number[]>} */
  watch.firstLines = async (url, texts) => {
    const script = await untrackedFetch(url, { cache: 'force-cache' }).then(
      (response) => response.text(),
      () => '',
    )
    return texts.map((text) => (script.includes(text) ? script.slice(0, script.indexOf(text)).split('\n').length : 0))
  }

  window.fetch = new Proxy(window.fetch, {
    apply(fetch, self, args) {
      const [call, stack] = [{ began: performance.now() }, watch.here()]
      const method = args[1]?.method ?? args[0]?.method ?? 'GET'
      const answer = /** @type {Promise<Response>} */ (Reflect.apply(fetch, self, args))
      calls.add(call)
      const done = () => {
        calls.delete(call)
        lastActive = performance.now()
      }
      // A new promise, so that a rejection which the caller does not handle is still unhandled.
      return answer.finally(done).then((response) => {
        const isText = /json|html/.test(response.headers.get('content-type') ?? '')
        recordCall(isText ? response.clone() : response, method, stack).catch(() => {})
        return response
      })
    },
  })

  new MutationObserver(() => {
    lastActive = performance.now()
  }).observe(document, { childList: true, subtree: true })

  watch.settle = async () => {
    const began = performance.now()
    let lastCall = began
    for (;;) {
      await new Promise((resolve) => untrackedTimeout(resolve, 50))
      const now = performance.now()
      if (now - began < 2 * CALL_MS && [...calls].some((call) => now - call.began < CALL_MS)) lastCall = now
      else if (now - Math.max(lastActive, began) > QUIET_MS || now - lastCall > MOTION_MS) return
    }
  }
}
