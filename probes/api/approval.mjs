import { codeOf, fail, mark, marksIn, pluck, verdictOn } from './observe.mjs'

/** @import { Lab } from './lab.mjs' */
/** @import { Experiments, Listener } from './types.js' */

export const inject = ['approval', 'tools']

/** The model calls a tool for which a plugin asks for approval. @type {(lab: Lab, answer?: Listener) => Promise<object>} */
async function askWith(lab, answer) {
  /** @type {string[]} */
  const asked = []
  lab.tool()
  lab.ctx.on('tools/pre-execute', () => ({ kind: 'ask', reason: 'because' }))
  if (answer) {
    await lab.on('approval/request', (request) => {
      asked.push(`${request.toolName} ${request.reason}`)
      return answer(request)
    })
  }
  const { isError, reason } = await lab.callByModel()
  const decisions = pluck(lab.logged(await lab.agent(), 'approval/decided'), 'data')
  return { asked, ran: lab.ran, isError, reason, decided: pluck(decisions, 'outcome') }
}

/** @type {Experiments} */
export const experiments = {
  'allowed-call-runs': (lab) => askWith(lab, () => 'allowed-once'),

  async 'allowance-holds-for-one-call'(lab) {
    const answers = ['allowed-once', 'rejected']
    await askWith(lab, () => answers.shift())
    await lab.callByModel()
    return { ran: lab.ran, unused: answers }
  },

  'rejected-call-does-not-run': (lab) => askWith(lab, () => 'rejected'),

  'no-listener-fails-closed': (lab) => askWith(lab),

  'throwing-listener-fails-closed': (lab) => askWith(lab, fail),

  'unknown-answer-fails-closed': (lab) => askWith(lab, () => 'yes'),

  async 'call-with-no-agent-fails-closed'(lab) {
    lab.tool()
    lab.ctx.on('tools/pre-execute', () => ({ kind: 'ask' }))
    await lab.on('approval/request', () => 'allowed-once')
    return { ...(await lab.call()), ran: lab.ran }
  },

  async 'policy-never-asks-nobody'(lab) {
    lab.ctx.approval.setPolicy(await lab.agent(), 'never')
    return askWith(lab, () => 'allowed-once')
  },

  'cancelled-turn-outranks-a-late-answer': (lab) =>
    askWith(lab, async ({ agent }) => {
      await new Promise(setImmediate)
      agent.cancel({ kind: 'user' })
      return 'allowed-once'
    }),

  async 'request-outside-a-turn-is-refused'(lab) {
    const agent = await lab.agent()
    await lab.on('approval/request', () => 'allowed-once')
    return { outcome: await verdictOn(() => lab.ctx.approval.request({ agent, toolName: 'probe' })) }
  },

  async 'question-gets-a-listeners-answer'(lab) {
    const { userQuestions } = (await lab.plugin(['userQuestions'])).scope
    const question = { questions: [{ id: 'one', question: 'Which?' }], agent: await lab.agent() }
    const unanswered = await codeOf(() => userQuestions.ask(question))
    await lab.on('user-questions/request', () => ({ answers: [{ id: 'one', selected: [], custom: mark('this') }] }))
    return { unanswered, answer: marksIn(await userQuestions.ask(question)) }
  },
}
