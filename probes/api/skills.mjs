import { fail, mark, marksIn, pluck, verdictOn } from './observe.mjs'

/** @import { Lab } from './lab.mjs' */
/** @import { Experiments, Value } from './types.js' */

export const inject = ['skills']

const BY_ANYONE = { modelInvocable: true, userInvocable: true }

/** @param {Record<string, Value>} [changes] */
const skill = (changes) => ({
  name: 'probe',
  description: mark('description'),
  content: mark('content'),
  source: 'runtime',
  ...changes,
})

/** A provider of one skill, whose content is its name. @type {(name: string, rank?: number) => Record<string, Value>} */
function provider(name, rank = 100) {
  const candidate = { ...skill({ content: mark(name) }), invocation: BY_ANYONE, provider: name, rank, locator: name }
  return { name, list: async () => [candidate], get: async () => candidate }
}

/** @param {Lab} lab */
const listed = async (lab) => pluck(await lab.ctx.skills.list(), 'name').filter((name) => name === 'probe')

/** @param {Lab} lab */
const content = async (lab) => marksIn((await lab.ctx.skills.get('probe'))?.content)

/** Whether the model is told of the skill, and what it gets from the `skill` tool. @param {Lab} lab */
async function useByModel(lab) {
  const { isError, told } = await lab.callByModel('skill', { name: 'probe' })
  const shown = marksIn((await lab.model()).requests.at(-2))
  return { isDescribed: shown.includes('description'), isError, gotContent: told.includes('content') }
}

/** @type {Experiments} */
export const experiments = {
  async 'model-can-load-a-skill'(lab) {
    lab.ctx.skills.register(skill())
    return useByModel(lab)
  },

  async 'skill-can-be-kept-from-the-model'(lab) {
    lab.ctx.skills.register(skill({ invocation: { modelInvocable: false, userInvocable: true } }))
    return useByModel(lab)
  },

  async 'leaves-with-its-plugin'(lab) {
    const { scope, unload } = await lab.plugin(inject)
    scope.skills.register(skill())
    const before = await listed(lab)
    await unload()
    return { before, after: await listed(lab), content: await content(lab) }
  },

  async 'first-of-a-name-stays'(lab) {
    for (const word of ['first', 'second']) lab.ctx.skills.register(skill({ content: mark(word) }))
    return { content: await content(lab) }
  },

  async 'bad-name-is-refused'(lab) {
    const register = (/** @type {string} */ name) => verdictOn(() => lab.ctx.skills.register(skill({ name })))
    return {
      upperCase: await register('Probe'),
      underscore: await register('a_probe'),
      kebab: await register('a-probe'),
    }
  },

  async 'skill-without-a-source-is-not-loaded'(lab) {
    const registerAndGet = () => lab.ctx.skills.register(skill({ source: undefined })) && content(lab)
    return { outcome: await verdictOn(registerAndGet) }
  },

  async 'list-is-cached-until-invalidated'(lab) {
    let [lists, invalidate] = [0, () => {}]
    lab.ctx.skills.registerProvider((control) => {
      invalidate = () => control.invalidate()
      async function list() {
        lists += 1
        return []
      }
      return { ...provider('own'), list }
    })
    const counts = []
    for (const before of [() => {}, () => {}, invalidate]) {
      before()
      await listed(lab)
      counts.push(lists)
    }
    return { counts }
  },

  async 'provider-leaves-with-its-plugin'(lab) {
    const { scope, unload } = await lab.plugin(inject)
    /** @type {AbortSignal | undefined} */
    let lifetime
    scope.skills.registerProvider((control) => {
      lifetime = control.signal
      return provider('own')
    })
    const before = await content(lab)
    await unload()
    return { before, after: await listed(lab), aborted: lifetime?.aborted }
  },

  async 'throwing-provider-is-skipped'(lab) {
    lab.ctx.skills.registerProvider(() => ({ ...provider('failing'), list: fail }))
    lab.ctx.skills.registerProvider(() => provider('sound'))
    return { content: await content(lab), complete: (await lab.ctx.skills.snapshot()).complete }
  },

  async 'lower-rank-wins'(lab) {
    for (const each of [provider('high', 30), provider('low', 10), provider('middle', 20)]) {
      lab.ctx.skills.registerProvider(() => each)
    }
    return { content: await content(lab) }
  },

  'change-is-announced': (lab) => lab.announcements('skills/change', () => lab.ctx.skills.register(skill())),
}
