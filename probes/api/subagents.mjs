import { startSubagent } from '../host-api.cjs'
import { ROUTE } from './model.mjs'
import { blocks, codeOf, fail, mark, marksIn, signal, verdictOn } from './observe.mjs'

/** @import { Lab } from './lab.mjs' */
/** @import { Reply } from './model.mjs' */
/** @import { Experiments } from './types.js' */

export const inject = ['subagents']

/** @type {(lab: Lab, provider?: string, changes?: object) => Promise<any>} */
async function start(lab, provider = 'spawn', changes = {}) {
  const request = { parent: await lab.agent(), prompt: blocks('task'), ...changes }
  const run = await startSubagent(lab.ctx.subagents, provider, request, signal())
  lab.atEnd(() => run.dispose())
  return run
}

/** Runs a child to its end. @type {(lab: Lab, provider?: string, changes?: object, ...replies: Reply[]) => Promise<any>} */
async function delegate(lab, provider, changes, ...replies) {
  await lab.agent()
  const model = await lab.model()
  model.replies = replies
  const run = await start(lab, provider, changes)
  const { stopReason, output } = await run.result
  await run.dispose()
  return { stopReason, output: marksIn(output), request: model.requests.at(-1) }
}

/** What a child is shown after its parent has had a turn. @type {(lab: Lab, provider: string) => Promise<object>} */
async function shownTo(lab, provider) {
  await lab.turn()
  return { shown: marksIn((await delegate(lab, provider)).request.messages) }
}

/** @type {Experiments} */
export const experiments = {
  async 'result-is-the-childs-answer'(lab) {
    const { stopReason, output } = await delegate(lab, 'spawn', {}, mark('of the child'))
    return { stopReason, output }
  },

  async 'failed-child-resolves-with-an-error'(lab) {
    return { stopReason: (await delegate(lab, 'spawn', {}, fail)).stopReason }
  },

  async 'child-runs-on-its-parents-model'(lab) {
    const { provider, model } = (await delegate(lab)).request
    return { provider, model }
  },

  async 'child-can-have-another-model'(lab) {
    return { model: (await delegate(lab, 'spawn', { agentOptions: { ...ROUTE, model: 'other' } })).request.model }
  },

  'spawn-starts-empty': (lab) => shownTo(lab, 'spawn'),

  'fork-sees-the-finished-turns': (lab) => shownTo(lab, 'fork'),

  async 'header-names-the-parent'(lab) {
    const parent = (await lab.agent()).session.header.id
    const headers = await lab.hear('session/created', (session) => session.header)
    await delegate(lab)
    const [{ origin, parentSession, delegationDepth }] = headers
    return { origin, namesTheParent: parentSession === parent, depth: delegationDepth }
  },

  async 'start-and-end-pair-up'(lab) {
    const starts = await lab.hear('subagent/start', (info) => info.runId)
    const ends = await lab.hear('subagent/end', (info) => info)
    await delegate(lab, 'spawn', {}, mark('of the child'))
    const told = ends.map((end) => [starts.includes(end.runId), end.stopReason, ...marksIn(end.lastAssistantMessage)])
    return { starts: starts.length, ends: told }
  },

  async 'depth-is-limited'(lab) {
    return { outcome: await verdictOn(() => start(lab, 'spawn', { maxDepth: 0 })) }
  },

  async 'unknown-provider-is-refused'(lab) {
    return { code: await codeOf(() => start(lab, 'probe')) }
  },

  async 'child-cannot-ask-for-approval'(lab) {
    const { scope } = await lab.plugin(['tools'])
    scope.tools.register(lab.definition())
    scope.on('tools/pre-execute', () => ({ kind: 'ask' }))
    scope.on('approval/request', () => 'allowed-once')
    /** @type {string[]} */
    const decided = []
    scope.on('session/event', (_, { type, data }) => type === 'approval/decided' && decided.push(data.outcome))
    await delegate(lab, 'spawn', {}, [{ name: 'probe' }])
    return { decided, ran: lab.ran }
  },

  async 'dispose-stops-the-child'(lab) {
    await lab.agent()
    const [model, asked, disposing] = [await lab.model(), Promise.withResolvers(), Promise.withResolvers()]
    let aborted
    /** @param {any} request */
    async function answerLate(request) {
      asked.resolve(undefined)
      await disposing.promise
      aborted = await lab.abortComes(request.signal)
      return mark('late')
    }
    model.replies = [answerLate]
    const run = await start(lab)
    await Promise.race([asked.promise, run.result])
    disposing.resolve(undefined)
    await run.dispose()
    return { stopReason: (await run.result).stopReason, aborted }
  },
}
