// A scripted model inside the host, registered as a plugin registers its adapter.
import { randomUUID } from 'node:crypto'
import { mark } from './observe.mjs'

/**
 * A text, calls of tools, or a function that gives one of these when the request comes.
 * @typedef {{ name: string, args?: object }} Call
 * @typedef {string | Call[] | ((request: any) => any)} Reply
 */

export const ROUTE = { provider: 'conformance', model: 'text' }
export const CONTEXT_WINDOW = 500_000
/** @type {Record<string, string[]>} */
const MODALITIES = { text: ['text'], other: ['text'], vision: ['text', 'image'] }

/** @param {string | Call[]} reply */
export function* chunksOf(reply) {
  if (typeof reply === 'string') {
    yield { type: 'block-start', index: 0, blockType: 'text' }
    yield { type: 'text-delta', index: 0, text: reply }
    yield { type: 'block-end', index: 0, block: { type: 'text', text: reply } }
    yield { type: 'finish', reason: { kind: 'stop' } }
    return
  }
  for (const [index, { name, args = {} }] of reply.entries()) {
    const block = { type: 'tool-call', id: randomUUID(), name, arguments: JSON.stringify(args) }
    yield { type: 'block-start', index, blockType: 'tool-call' }
    yield { type: 'tool-call-delta', index, id: block.id, name, argumentsDelta: block.arguments }
    yield { type: 'block-end', index, block }
  }
  yield { type: 'finish', reason: { kind: 'tool-calls' } }
}

/** @type {(provider: string, id: string) => object} */
const described = (provider, id) => ({ provider, id, name: id, inputModalities: MODALITIES[id] })

/** @type {(LlmAdapter: new () => object) => { replies: Reply[], requests: any[] }} */
export const scriptedAdapter = (LlmAdapter) =>
  new (class extends LlmAdapter {
    /** @type {Reply[]} */
    replies = []
    /** @type {any[]} */
    requests = []

    /** @param {string} provider */
    async listModels(provider) {
      return Object.keys(MODALITIES).map((id) => described(provider, id))
    }

    /** @type {(provider: string, id: string) => Promise<object>} */
    async resolveModel(provider, id) {
      return { ...described(provider, id), context: { contextWindow: CONTEXT_WINDOW } }
    }

    /** @param {any} request */
    async *stream(request) {
      this.requests.push(request)
      const reply = this.replies.shift() ?? mark('answer')
      yield* chunksOf(typeof reply === 'function' ? await reply(request) : reply)
    }
  })()

/** Up to 0.1.2 the system prompt lies beside the messages. @param {any} request */
export const systemOf = (request) => [
  request.system,
  request.messages.filter((/** @type {any} */ message) => message.role === 'system'),
]
