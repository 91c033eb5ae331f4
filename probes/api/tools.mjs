import { setImmediate as nextTick, setTimeout as sleep } from 'node:timers/promises'
import { injectedSource, toolSchemas, userMessage } from '../host-api.cjs'
import { abortOf, blocks, fail, mark, marksIn, pluck, verdictOn } from './observe.mjs'

/** @import { Lab } from './lab.mjs' */
/** @import { Experiments, Listener } from './types.js' */

export const inject = ['tools']

/** @param {any} request */
const offered = (request) => pluck(request.tools ?? [], 'name').filter((name) => name.startsWith('probe'))

/** Calls the tool with a listener in place. @type {(lab: Lab, event: string, listener: Listener) => Promise<object>} */
async function callWith(lab, event, listener) {
  lab.tool()
  await lab.on(event, listener)
  return { ...(await lab.call()), ran: lab.ran }
}

/** The order in which two calls of one step begin and end. @type {(lab: Lab, isSafe: boolean) => Promise<object>} */
async function twoCalls(lab, isSafe) {
  /** @type {string[]} */
  const order = []
  const secondBegan = new AbortController()
  /** @type {Listener} */
  async function execute({ word }) {
    order.push(`${word} begins`)
    if (word === 'b') secondBegan.abort()
    else await (isSafe ? lab.abortComes(secondBegan.signal).then(() => nextTick()) : sleep(20))
    order.push(`${word} ends`)
    return word
  }
  lab.tool({ execute, ...(isSafe && { isConcurrencySafe: () => true }) })
  const { last } = await lab.turn(['a', 'b'].map((word) => ({ name: 'probe', args: { word } })))
  return { order, told: marksIn(last.messages).slice(-2) }
}

/** @type {Experiments} */
export const experiments = {
  async 'is-offered-to-the-model'(lab) {
    const parameters = { type: 'object', properties: { word: { type: 'string' } }, required: ['word'] }
    lab.tool({ description: mark('description'), parameters })
    const schema = (await lab.turn()).last.tools.find((/** @type {any} */ tool) => tool.name === 'probe')
    return { description: marksIn(schema?.description), required: schema?.parameters.required }
  },

  async 'model-is-shown-what-render-made'(lab) {
    lab.tool({ execute: async ({ word }) => `got ${word}` })
    return lab.call({ args: { word: 'this' } })
  },

  async 'body-knows-its-agent'(lab) {
    const agent = await lab.agent()
    lab.tool({ execute: async (_, exec) => (exec.agent === agent ? 'the caller' : 'another') })
    return lab.call()
  },

  async 'bad-definition-is-refused'(lab) {
    lab.tool()
    return {
      takenName: await verdictOn(() => lab.tool()),
      noOutput: await verdictOn(() => lab.tool({ name: 'probe_2', output: undefined })),
      reservedName: await verdictOn(() => lab.tool({ name: 'run_code' })),
    }
  },

  async 'leaves-with-its-plugin'(lab) {
    const { scope, unload } = await lab.plugin(inject)
    scope.tools.register(lab.definition())
    const before = offered((await lab.turn()).last)
    await unload()
    return { before, after: offered((await lab.turn()).last), code: (await lab.call()).code }
  },

  'change-is-announced': (lab) => lab.announcements('tools/change', () => lab.tool()),

  async 'restriction-hides-from-one-agent'(lab) {
    const [agent, other] = [await lab.agent(), await lab.usualAgent()]
    lab.tool()
    agent.ctx.tools.restrict({ deny: ['probe'] })
    const { code } = await lab.callByModel()
    const [own, others] = [agent, other].map((each) =>
      offered({ tools: toolSchemas(/** @type {any} */ (lab.ctx), each, []) }),
    )
    return { code, ran: lab.ran, own, others }
  },

  async 'agents-listener-hears-only-its-agent'(lab) {
    lab.tool()
    const other = await lab.usualAgent()
    lab.atEnd(other.ctx.on('tools/pre-execute', () => ({ kind: 'deny', reason: mark('denied') })))
    return lab.callByModel()
  },

  async 'stages-run-in-order'(lab) {
    /** @type {string[]} */
    const order = []
    lab.tool({ execute: async () => String(order.push('body')) })
    lab.ctx.tools.guard(() => void order.push('guard'))
    lab.ctx.on('tools/result', () => void order.push('result'))
    for (const stage of ['post-execute', 'execute', 'pre-execute']) {
      await lab.on(`tools/${stage}`, (...args) => {
        order.push(stage)
        return args.at(-1)()
      })
    }
    await lab.call()
    return { order }
  },

  async 'arguments-are-frozen'(lab) {
    lab.tool({ execute: async (args) => `${Object.isFrozen(args)} ${Object.isFrozen(args.nested)}` })
    return lab.call({ args: { nested: {} } })
  },

  async 'result-listener-cannot-spoil-the-call'(lab) {
    await lab.on('tools/result', fail)
    const heard = await lab.hear('tools/result', (_, result) => result.value)
    lab.tool()
    const outcome = await lab.call()
    await nextTick()
    return { ...outcome, heard }
  },

  async 'throwing-body-gives-an-error-result'(lab) {
    lab.tool({ execute: () => Promise.reject(new Error(mark('cause'))) })
    return lab.call()
  },

  'throwing-gate-keeps-the-body-from-running': (lab) => callWith(lab, 'tools/pre-execute', fail),

  async 'wrong-arguments-are-refused'(lab) {
    const { defineTool } = await lab.import('dsh-tools')
    lab.ctx.tools.register(defineTool(lab.definition({ parameters: { count: { type: 'number', required: true } } })))
    const codes = []
    for (const args of [{}, { count: 'one' }, { count: 1 }]) codes.push((await lab.call({ args })).code)
    return { codes, ran: lab.ran }
  },

  async 'value-off-its-schema-is-refused'(lab) {
    const output = { schema: { type: 'object' }, render: () => blocks('rendered') }
    lab.tool({ output, execute: async () => 'text' })
    lab.tool({ name: 'probe_2', output, execute: async () => ({ member: undefined }) })
    return { wrongType: (await lab.call()).code, undefinedMember: (await lab.call({ name: 'probe_2' })).code }
  },

  'deny-keeps-the-body-from-running': (lab) =>
    callWith(lab, 'tools/pre-execute', () => ({ kind: 'deny', reason: mark('reason') })),

  'cancel-keeps-the-body-from-running': (lab) => callWith(lab, 'tools/pre-execute', () => ({ kind: 'cancel' })),

  async 'denied-call-reaches-post-execute'(lab) {
    lab.ctx.on('tools/pre-execute', () => ({ kind: 'deny', reason: 'no' }))
    return callWith(lab, 'tools/post-execute', () => ({ kind: 'accept', content: blocks('afterwards') }))
  },

  async 'guard-outranks-an-allow'(lab) {
    const owner = lab.form === 'on-the-agent' ? (await lab.agent()).ctx : lab.ctx
    lab.atEnd(owner.tools.guard(() => mark('guarded')))
    return callWith(lab, 'tools/pre-execute', () => ({ kind: 'allow' }))
  },

  'execute-listener-can-answer-for-the-body': (lab) =>
    callWith(lab, 'tools/execute', () => ({ isError: false, value: 'instead', content: blocks('instead') })),

  'post-execute-can-block': (lab) =>
    callWith(lab, 'tools/post-execute', () => ({ kind: 'block', feedback: blocks('feedback') })),

  'post-execute-can-replace-the-content': (lab) =>
    callWith(lab, 'tools/post-execute', () => ({ kind: 'accept', content: blocks('content') })),

  'post-execute-can-replace-the-value': (lab) =>
    callWith(lab, 'tools/post-execute', () => ({ kind: 'accept', value: 'new value' })),

  async 'post-execute-can-add-context'(lab) {
    const context = userMessage(mark('context'), injectedSource((await lab.agent()).session))
    return callWith(
      lab,
      'tools/post-execute',
      () => /** @type {any} */ ({ kind: 'accept', additionalContexts: [context] }),
    )
  },

  async 'body-can-conclude-the-turn'(lab) {
    lab.tool({ execute: async (_, exec) => exec.concludeTurn() ?? 'value' })
    const { reason, requests } = await lab.turn([{ name: 'probe' }])
    return { reason, requests: requests.length }
  },

  async 'timeout-aborts-the-body'(lab) {
    /** @type {unknown[]} */
    const seen = []
    /** @type {Listener} */
    async function execute(_, exec) {
      seen.push((await abortOf(exec.signal)) ? 'aborted' : 'not aborted')
      await sleep(5)
      return String(seen.push('body ended'))
    }
    lab.tool({ timeoutMs: 5, execute })
    const { code } = await lab.call()
    return { code, seen: [...seen] }
  },

  async 'cancelled-turn-aborts-the-body'(lab) {
    let aborted
    /** @type {Listener} */
    async function execute(_, exec) {
      exec.agent.cancel({ kind: 'user' })
      aborted = await abortOf(exec.signal)
      return 'value'
    }
    lab.tool({ execute })
    const { code, reason } = await lab.callByModel()
    return { aborted, code, reason }
  },

  async 'aborted-call-is-not-dispatched'(lab) {
    lab.tool()
    return { ...(await lab.call({ signal: AbortSignal.abort() })), ran: lab.ran }
  },

  'calls-run-one-at-a-time': (lab) => twoCalls(lab, false),

  'safe-calls-overlap': (lab) => twoCalls(lab, true),
}
