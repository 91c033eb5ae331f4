// Calls `llm.stream` as a plugin would, and records the shape of what comes back.
import { once } from 'node:events'
import { defaultRoute, having, service, userMessage } from '../host-api.cjs'
import { describe, record } from '../record.cjs'
import { latch } from './latches.mjs'

/** @import { Actions, Context } from './types.mjs' */

/** @typedef {import('../protocol.js').LlmStart} CallSpec */

/** @type {Map<string, AbortController>} */
const controllers = new Map()
/** @type {{ llm: any, route: object }} */
let captured

/** @type {(ctx: Context) => typeof captured} */
const lookUp = (ctx) => ({ llm: having(service(ctx, 'llm'), 'llm', 'stream'), route: defaultRoute(ctx) })

/** @param {string} call */
function abort(call) {
  record('llm/abort', { call })
  controllers.get(call)?.abort()
}

/** @type {(ctx: Context, spec: CallSpec) => Promise<AbortSignal>} */
async function signalFor(ctx, { call, timeoutMs, abortAtOnce, abortOnDispose }) {
  if (timeoutMs !== undefined) {
    const signal = AbortSignal.timeout(timeoutMs)
    if (timeoutMs === 0) await once(signal, 'abort')
    return signal
  }
  const controller = new AbortController()
  controllers.set(call, controller)
  if (abortAtOnce) abort(call)
  if (abortOnDispose) ctx.effect(() => () => abort(call))
  return controller.signal
}

/** @type {(call: string, chunk: any) => void} */
function recordChunk(call, chunk) {
  record('llm/chunk', {
    call,
    type: chunk?.type,
    index: chunk?.index,
    block: chunk?.blockType ?? chunk?.block?.type,
    reason: chunk?.reason?.kind,
    code: chunk?.reason?.failure?.code,
    fields: Object.keys(chunk ?? {}).sort(),
    usage: chunk?.usage && Object.keys(chunk.usage).sort(),
    inputTokens: chunk?.usage?.inputTokens,
    outputTokens: chunk?.usage?.outputTokens,
  })
}

/** @type {(ctx: Context, spec: CallSpec) => Promise<void>} */
export async function callModel(ctx, spec) {
  const { call, prompt, maxTokens = 4000 } = spec
  const { llm, route } = spec.captured ? captured : lookUp(ctx)
  const signal = await signalFor(ctx, spec)
  const request = {
    ...(spec.route ?? route),
    messages: [userMessage(prompt)],
    system: 'Be brief.',
    maxTokens,
    ...(!spec.withoutSignal && { signal }),
    ...(spec.sessionId && { sessionId: spec.sessionId }),
  }
  record('llm/call', { call })
  try {
    const stream = llm.stream(request)
    const [iterable, thenable] = [Symbol.asyncIterator, 'then'].map((key) => typeof stream?.[key] === 'function')
    record('llm/returned', { call, iterable, thenable })
    for await (const chunk of stream) {
      recordChunk(call, chunk)
      if (!chunk?.type?.endsWith('-delta')) continue
      latch(`streaming ${call}`).resolve()
      if (spec.abortOnDelta && !signal.aborted) abort(call)
    }
  } catch (error) {
    record('llm/threw', { call, error: describe(error) })
  }
  record('llm/settled', { call, signalReason: signal.reason?.name })
}

/** @type {Map<string, Promise<void>>} */
const running = new Map()

/** @type {(ctx: Context) => Actions} */
export const llmActions = (ctx) => ({
  /** Starts from a bare timer, outside any of the host's dispatches. */
  LlmStart(spec) {
    const settled = new Promise((resolve) => setTimeout(() => resolve(callModel(ctx, spec))))
    settled.catch(() => {}) // reported when the harness waits for it
    running.set(spec.call, settled)
  },
  LlmStreaming: ({ call }) => Promise.race([latch(`streaming ${call}`).promise, running.get(call)]),
  LlmSettled: ({ call }) => running.get(call),
  LlmCapture() {
    captured = lookUp(ctx)
  },
})
