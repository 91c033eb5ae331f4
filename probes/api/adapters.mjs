import { userMessage } from '../host-api.cjs'
import { IMAGE } from './image.mjs'
import { chunksOf, ROUTE, scriptedAdapter } from './model.mjs'
import { codeOf, fail, mark, marksIn, pluck, verdictOn } from './observe.mjs'

/** @import { Lab } from './lab.mjs' */
/** @import { Experiments } from './types.js' */

export const inject = ['llm']

/** A plugin's own call of the model. @type {(lab: Lab, changes?: object) => Promise<{ kind: string, code?: string, text: string[] }>} */
async function ask(lab, changes) {
  const request = /** @type {any} */ ({ ...ROUTE, messages: [userMessage('Hello')], ...changes })
  const chunks = []
  for await (const chunk of lab.ctx.llm.stream(request)) chunks.push(chunk)
  const { reason } = chunks.at(-1)
  return { kind: reason.kind, code: reason.failure?.code, text: marksIn(pluck(chunks, 'block')) }
}

/** @type {(lab: Lab) => Promise<any>} */
const newAdapter = async (lab) => scriptedAdapter((await lab.import('dsh-llm')).LlmAdapter)

/** @param {Lab} lab */
const listed = (lab) => pluck(lab.ctx.llm.listProviders(), 'id').filter((id) => id.startsWith('probe'))

/** @type {(lab: Lab, code: string) => Promise<() => never>} */
async function failureWith(lab, code) {
  const { LlmError } = await lab.import('dsh-llm')
  return () => {
    throw new LlmError('this fails on purpose', code)
  }
}

/** @type {Experiments} */
export const experiments = {
  async 'adapter-serves-its-providers'(lab) {
    lab.ctx.llm.registerAdapter(['probe-a', 'probe-b'], await newAdapter(lab))
    return { listed: listed(lab), ...(await ask(lab, { provider: 'probe-b' })) }
  },

  async 'bad-adapter-is-refused'(lab) {
    const [{ llm }, adapter] = [lab.ctx, await newAdapter(lab)]
    llm.registerAdapter(['probe'], adapter)
    return {
      taken: await codeOf(() => llm.registerAdapter(['probe-new', 'probe'], adapter)),
      onlyStream: await verdictOn(() => llm.registerAdapter(['probe-bare'], { stream: fail })),
      listed: listed(lab),
    }
  },

  async 'leaves-with-its-plugin'(lab) {
    const { scope, unload } = await lab.plugin(inject)
    scope.llm.registerAdapter(['probe'], await newAdapter(lab))
    const before = listed(lab)
    await unload()
    return { before, after: listed(lab), ...(await ask(lab, { provider: 'probe' })) }
  },

  async 'change-is-announced'(lab) {
    const { scope, unload } = await lab.plugin(inject)
    const heard = await lab.hear('llm/adapters-updated', () => listed(lab))
    scope.llm.registerAdapter(['probe'], await newAdapter(lab))
    await unload()
    return { heard }
  },

  async 'model-facts-are-passed-on'(lab) {
    await lab.model()
    const models = await lab.ctx.llm.listModels(ROUTE.provider)
    const { inputModalities, context } = await lab.ctx.llm.resolveModelInfo(ROUTE.provider, 'vision')
    return {
      listed: pluck(models, 'inputModalities').at(-1),
      resolved: inputModalities,
      window: context?.contextWindow,
    }
  },

  async 'image-reaches-only-a-model-that-takes-it'(lab) {
    const { requests } = await lab.model()
    const attachment = await (await lab.plugin(['attachments'])).scope.attachments.saveImage(IMAGE)
    const messages = [{ ...userMessage(''), content: [{ type: 'image', attachment }] }]
    for (const model of ['text', 'vision']) await ask(lab, { model, messages })
    const [text, vision] = requests.map((request) => pluck(request.messages[0].content, 'type'))
    return { text, vision }
  },

  async 'throwing-adapter-ends-the-stream'(lab) {
    const model = await lab.model()
    model.replies = [fail, await failureWith(lab, 'AUTH')]
    const ends = [await ask(lab), await ask(lab)]
    return { kinds: pluck(ends, 'kind'), codes: pluck(ends, 'code') }
  },

  async 'stream-listener-sees-every-call'(lab) {
    const agent = await lab.agent()
    /** @type {string[]} */
    const seen = []
    await lab.on('llm/stream', (request, next) => {
      const isTheLoops = request.sessionId === agent.session.header.id
      seen.push(isTheLoops ? `loop, ${Object.isFrozen(request) ? 'frozen' : 'not frozen'}` : 'plugin')
      return next()
    })
    await lab.turn()
    await ask(lab)
    return { seen }
  },

  async 'stream-listener-can-answer'(lab) {
    const agent = await lab.agent()
    await lab.on('llm/stream', async function* () {
      yield* chunksOf(mark('instead'))
    })
    const { reason, requests } = await lab.turn()
    const answer = lab.logged(agent, 'assistant/message').at(-1)?.data.message
    return { reason, requests: requests.length, answer: marksIn(answer?.content) }
  },

  async 'stream-listeners-error-reaches-the-caller'(lab) {
    await lab.model()
    await lab.on('llm/stream', fail)
    return { outcome: await verdictOn(() => ask(lab)) }
  },

  async 'request-listener-picks-the-model'(lab) {
    const agent = await lab.agent()
    // A choice lasts, so each form makes another.
    const model = `chosen as ${lab.form}`
    await lab.on('agent/request', async (_, next) => ({ ...(await next()), model }))
    const { last } = await lab.turn()
    const logged = lab.logged(agent, 'request/header').at(-1)?.data.header.config.model
    return { called: last.model.replace(` as ${lab.form}`, ''), logged: logged?.replace(` as ${lab.form}`, '') }
  },

  async 'choice-of-model-outlasts-the-listener'(lab) {
    const dispose = await lab.on('agent/request', async (_, next) => ({ ...(await next()), model: 'other' }))
    await lab.turn()
    dispose()
    return { called: (await lab.turn()).last.model }
  },

  async 'request-error-listener-can-retry'(lab) {
    await lab.agent()
    /** @type {string[]} */
    const codes = []
    await lab.on('agent/request-error', ({ failure }) => {
      codes.push(failure.code)
      return { kind: 'retry' }
    })
    const { reason, requests } = await lab.turn(await failureWith(lab, 'AUTH'))
    return { codes, reason, requests: requests.length }
  },

  async 'failed-request-is-announced'(lab) {
    await lab.agent()
    const heard = await lab.hear('agent/error', ({ error }) => error.code)
    const { reason } = await lab.turn(await failureWith(lab, 'AUTH'))
    return { heard, reason }
  },

  async 'answer-is-streamed-to-listeners'(lab) {
    const heard = await lab.hear('agent/assistant-stream', ({ frame }) => frame.chunk?.text)
    await lab.turn(mark('streamed'))
    return { deltas: marksIn(heard) }
  },
}
