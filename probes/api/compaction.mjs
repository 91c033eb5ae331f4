import { committedEvents } from '../host-api.cjs'
import { codeOf, fail, mark, marksIn, pluck, signal, verdictOn } from './observe.mjs'

/** @import { Lab } from './lab.mjs' */
/** @import { Reply } from './model.mjs' */
/** @import { Experiments } from './types.js' */

export const inject = ['compaction']

/** A summary is only taken if it is shorter than what it replaces. */
const LONG_PROMPT = `${mark('old')} ${'word '.repeat(1000)}`

/** @type {(lab: Lab, summary?: Reply) => Promise<{ agent: any, outcome: string, events: any[] }>} */
async function compact(lab, summary = mark('summary')) {
  const [agent, model] = [await lab.agent(), await lab.model()]
  await lab.turnOf(agent, LONG_PROMPT)
  const earlier = lab.logged(agent).length
  model.replies = [summary]
  const outcome = await verdictOn(() => lab.ctx.compaction.compactNow(agent, signal()))
  const events = lab.logged(agent).slice(earlier)
  return { agent, outcome, events: events.filter(({ type }) => /^(compaction|user)\//.test(type)) }
}

/** Of the old text and its summary, what the next request holds. @param {Lab} lab */
const shownNext = async (lab) => marksIn((await lab.turn()).last.messages).filter((word) => /old|summary/.test(word))

/** @type {Experiments} */
export const experiments = {
  async 'is-logged-in-order'(lab) {
    const { outcome, events } = await compact(lab)
    return { outcome, log: pluck(events, 'type') }
  },

  async 'request-states-its-purpose'(lab) {
    await compact(lab)
    return { purposes: pluck((await lab.model()).requests, 'purpose').map((purpose) => purpose === 'compaction') }
  },

  async 'summary-replaces-the-old-text'(lab) {
    await compact(lab)
    return { shown: await shownNext(lab) }
  },

  async 'log-keeps-the-old-events'(lab) {
    const { agent } = await compact(lab)
    const messages = committedEvents(agent.session)?.filter(({ type }) => type === 'user/message')
    return { logged: marksIn(messages) }
  },

  async 'summary-is-not-the-users'(lab) {
    const message = (await compact(lab)).events.find(({ type }) => type === 'user/message')?.data
    return { holds: marksIn(message), isTheUsers: message?.source.kind === 'user' }
  },

  async 'empty-session-gives-null'(lab) {
    const result = await lab.ctx.compaction.compactNow(await lab.agent(), signal())
    return { isNull: result === null, requests: (await lab.model()).requests.length }
  },

  async 'failure-loses-nothing'(lab) {
    const { outcome, events } = await compact(lab, fail)
    return { outcome, log: pluck(events, 'type'), error: typeof events.at(-1)?.data.error, shown: await shownNext(lab) }
  },

  async 'busy-agent-is-refused'(lab) {
    const agent = await lab.agent()
    let code
    const { reason } = await lab.turn(async () => {
      code = await codeOf(() => lab.ctx.compaction.compactNow(agent, signal()))
      return mark('answer')
    })
    return { code, reason }
  },

  async 'error-listener-can-have-it-tried-again'(lab) {
    const answers = [true]
    await lab.on('compaction/summary-error', () => answers.pop() ?? false)
    const { outcome, events } = await compact(lab, fail)
    return { outcome, last: events.at(-1)?.type, error: typeof events.at(-1)?.data.error }
  },
}
