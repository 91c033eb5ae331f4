import { systemOf } from './model.mjs'
import { mark, marksIn, pluck, verdictOn } from './observe.mjs'

/** @import { Lab } from './lab.mjs' */
/** @import { Experiments } from './types.js' */

export const inject = ['systemPrompt']

/** @type {(name: string, order?: number) => { name: string, order: number, text: string }} */
const part = (name, order = 50) => ({ name: `conformance:${name}`, order, text: mark(name) })

/** The marks in the system prompt of one more turn. @param {Lab} lab */
const promptOfATurn = async (lab) => marksIn(systemOf((await lab.turn()).last))

/** @type {Experiments} */
export const experiments = {
  async 'sections-go-by-order'(lab) {
    for (const section of [part('last', 100), part('first', -5), part('middle', 20)])
      lab.ctx.systemPrompt.section(section)
    return { prompt: await promptOfATurn(lab) }
  },

  async 'ties-go-by-name'(lab) {
    for (const name of ['b', 'c', 'a']) lab.ctx.systemPrompt.section(part(name))
    return { prompt: await promptOfATurn(lab) }
  },

  async 'section-leaves-with-its-plugin'(lab) {
    const { scope, unload } = await lab.plugin(inject)
    scope.systemPrompt.section(part('section'))
    const before = await promptOfATurn(lab)
    await unload()
    return { before, after: await promptOfATurn(lab) }
  },

  async 'bad-section-is-refused'(lab) {
    const { systemPrompt } = lab.ctx
    systemPrompt.section(part('taken'))
    return {
      takenName: await verdictOn(() => systemPrompt.section(part('taken'))),
      noOrder: await verdictOn(() => systemPrompt.section({ ...part('other'), order: undefined })),
    }
  },

  async 'changed-section-replaces-the-old-text'(lab) {
    let word = 'old'
    lab.ctx.systemPrompt.section({ ...part('changing'), text: () => mark(word) })
    const before = await promptOfATurn(lab)
    word = 'new'
    return { before, after: await promptOfATurn(lab) }
  },

  async 'changed-context-is-appended'(lab) {
    let word = 'old'
    lab.ctx.systemPrompt.context({ ...part('changing'), text: () => mark(word) })
    await lab.turn()
    await lab.turn()
    word = 'new'
    const { last } = await lab.turn()
    const ofTheUser = last.messages.filter((/** @type {any} */ message) => message.role === 'user')
    return {
      contexts: marksIn(pluck(ofTheUser, 'content')).filter((each) => each !== 'prompt'),
      prompt: marksIn(systemOf(last)),
    }
  },

  async 'variable-is-filled-in'(lab) {
    lab.ctx.systemPrompt.variable('conformance_word', () => 'filled')
    lab.ctx.systemPrompt.section({ ...part('section'), text: mark('{{conformance_word}}') })
    return { prompt: await promptOfATurn(lab) }
  },

  async 'unknown-variable-fails-the-turn'(lab) {
    lab.ctx.systemPrompt.section({ ...part('section'), text: '{{conformance_unknown}}' })
    const { reason, requests } = await lab.turn()
    return { reason, requests: requests.length }
  },

  async 'braces-can-be-kept'(lab) {
    lab.ctx.systemPrompt.section({ ...part('section'), text: '{{conformance_kept}}', interpolate: false })
    const { reason, last } = await lab.turn()
    return { reason, kept: JSON.stringify(systemOf(last)).includes('{{conformance_kept}}') }
  },

  async 'empty-section-is-left-out'(lab) {
    for (const section of [part('a', 51), { ...part('empty', 52), text: '' }, part('b', 53)]) {
      lab.ctx.systemPrompt.section(section)
    }
    const between = JSON.stringify(systemOf((await lab.turn()).last)).match(/<mark:a>(.*?)<mark:b>/)?.[1]
    return { lineBreaks: between?.match(/\\n/g)?.length }
  },

  async 'agents-section-shadows-the-global-one'(lab) {
    const [agent, other] = [await lab.agent(), await lab.usualAgent()]
    lab.ctx.systemPrompt.section(part('global'))
    agent.ctx.systemPrompt.section({ ...part('global'), text: mark('own') })
    return { own: await promptOfATurn(lab), others: marksIn(systemOf((await lab.turnOf(other, 'Hello')).last)) }
  },

  async 'complete-section-replaces-all-others'(lab) {
    lab.ctx.systemPrompt.section(part('other'))
    lab.ctx.systemPrompt.section({ ...part('complete'), complete: true })
    return { prompt: await promptOfATurn(lab) }
  },

  async 'assemble-can-rewrite-the-prompt'(lab) {
    lab.ctx.systemPrompt.section(part('removed'))
    await lab.on('system-prompt/assemble', async (_assembly, _context, next) => {
      const assembly = await next()
      const others = assembly.sections.filter((/** @type {any} */ section) => section.name !== part('removed').name)
      return { ...assembly, sections: [...others, part('added')] }
    })
    return { prompt: await promptOfATurn(lab) }
  },

  'change-is-announced': (lab) =>
    lab.announcements('system-prompt/change', () => lab.ctx.systemPrompt.section(part('section'))),
}
