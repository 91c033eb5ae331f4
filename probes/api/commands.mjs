import { setImmediate as nextTick } from 'node:timers/promises'
import { IMAGE } from './image.mjs'
import { abortOf, fail, mark, marksIn, pluck, signal, verdictOn } from './observe.mjs'

/** @import { Lab } from './lab.mjs' */
/** @import { Experiments, Value } from './types.js' */

export const inject = ['commands']

/** @param {Record<string, Value>} [changes] */
const definition = (changes) => ({
  name: 'probe',
  description: 'Does nothing.',
  handler: () => ({ kind: 'success', text: mark('done') }),
  ...changes,
})

/** @type {(lab: Lab, line?: string, attachments?: Value[], aborting?: AbortSignal) => Promise<any>} */
const run = async (lab, line = '/probe', attachments = [], aborting = signal()) =>
  lab.ctx.commands.execute(await lab.agent(), line, attachments, aborting)

/** @type {(lab: Lab, agent: any) => string[]} */
const listed = (lab, agent) => pluck(lab.ctx.commands.list(agent), 'name').filter((name) => name === 'probe')

/** @param {Lab} lab */
const logOf = async (lab) =>
  lab.logged(await lab.agent(), 'command/').map(({ type, data }) => [type, data.kind].filter(Boolean).join(' '))

/** @type {Experiments} */
export const experiments = {
  async 'raw-input-is-untouched'(lab) {
    const typed = '  Mixed CASE\n第二行 '
    let isAsTyped
    /** @param {any} invocation */
    function handler({ rawInput }) {
      isAsTyped = rawInput === typed
      return { kind: 'success' }
    }
    lab.ctx.commands.register(definition({ handler }))
    await run(lab, `/probe${typed}`)
    return { isAsTyped }
  },

  async 'result-comes-back'(lab) {
    lab.ctx.commands.register(definition())
    const handler = () => nextTick({ kind: 'error', text: mark('later') })
    lab.ctx.commands.register(definition({ name: 'probe-async', handler }))
    const answers = [await run(lab), await run(lab, '/probe-async')]
    const results = pluck(answers, 'result')
    return { kinds: pluck(results, 'kind'), texts: marksIn(results), ids: new Set(pluck(answers, 'commandId')).size }
  },

  async 'run-is-logged-and-calls-no-model'(lab) {
    lab.ctx.commands.register(definition())
    const { requests } = await lab.model()
    const earlier = requests.length
    await run(lab)
    await (await lab.agent()).whenIdle()
    return { log: await logOf(lab), requests: requests.length - earlier }
  },

  async 'throwing-handler-is-logged-as-an-error'(lab) {
    lab.ctx.commands.register(definition({ handler: fail }))
    return { outcome: await verdictOn(() => run(lab)), log: await logOf(lab) }
  },

  async 'bare-string-is-refused'(lab) {
    lab.ctx.commands.register(definition({ handler: () => 'text' }))
    return { outcome: await verdictOn(() => run(lab)) }
  },

  async 'unknown-command-gives-nothing'(lab) {
    lab.ctx.commands.register(definition())
    return {
      unknown: typeof (await run(lab, '/probes')),
      noSlash: typeof (await run(lab, 'probe')),
      log: await logOf(lab),
    }
  },

  async 'bad-name-is-refused'(lab) {
    const { commands } = lab.ctx
    commands.register(definition())
    return {
      taken: await verdictOn(() => commands.register(definition())),
      upperCase: await verdictOn(() => commands.register(definition({ name: 'Probe' }))),
    }
  },

  async 'leaves-with-its-plugin'(lab) {
    const agent = await lab.agent()
    const { scope, unload } = await lab.plugin(inject)
    scope.commands.register(definition())
    const before = listed(lab, agent)
    await unload()
    return { before, after: listed(lab, agent), result: typeof (await run(lab)) }
  },

  'change-is-announced': (lab) => lab.announcements('commands/change', () => lab.ctx.commands.register(definition())),

  async 'input-can-be-kept-out-of-the-log'(lab) {
    lab.ctx.commands.register(definition({ handler: () => ({ kind: 'success' }) }))
    lab.ctx.commands.register(
      definition({ name: 'probe-private', recordInput: false, handler: () => ({ kind: 'success' }) }),
    )
    await run(lab, `/probe ${mark('usual')}`)
    await run(lab, `/probe-private ${mark('private')}`)
    return { logged: marksIn(lab.logged(await lab.agent())) }
  },

  async 'attachments-are-refused-unless-declared'(lab) {
    lab.ctx.commands.register(definition())
    const image = { type: 'image', mediaType: IMAGE.mediaType, data: Buffer.from(IMAGE.data).toString('base64') }
    const { result } = await run(lab, '/probe', [image])
    return { kind: result.kind, text: marksIn(result) }
  },

  async 'abort-reaches-the-handler'(lab) {
    const caller = new AbortController()
    let aborted
    /** @param {any} invocation */
    async function handler(invocation) {
      caller.abort()
      aborted = abortOf(invocation.signal)
      await aborted
      return { kind: 'success' }
    }
    lab.ctx.commands.register(definition({ handler }))
    return { outcome: await verdictOn(() => run(lab, '/probe', [], caller.signal)), aborted: await aborted }
  },
}
