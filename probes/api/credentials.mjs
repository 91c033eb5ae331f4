import { readdirSync, readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import { mark, marksIn, verdictOn } from './observe.mjs'

/** @import { Lab } from './lab.mjs' */
/** @import { Experiments } from './types.js' */

export const inject = ['credentials']

const NAME = 'PROBE_NAME'
/** Every launch has this variable, and no model call depends on it. */
const IN_THE_ENVIRONMENT = 'NO_COLOR'

/** @type {(lab: Lab, word: string, name?: string) => Promise<void>} */
function store(lab, word, name = NAME) {
  lab.atEnd(() => lab.ctx.credentials.unset(name))
  return lab.ctx.credentials.set(name, mark(word))
}

/** @type {(lab: Lab, name?: string) => Promise<string>} */
async function resolved(lab, name = NAME) {
  const found = await lab.ctx.credentials.resolve(name)
  return found === undefined ? 'none' : [...marksIn(found.value), found.source].join(' ')
}

/** @type {Experiments} */
export const experiments = {
  async 'environment-is-read'(lab) {
    const found = await lab.ctx.credentials.resolve(IN_THE_ENVIRONMENT)
    return { source: found?.source, isItsValue: found?.value === process.env[IN_THE_ENVIRONMENT] }
  },

  async 'change-shows-in-the-next-read'(lab) {
    const reads = [await resolved(lab)]
    for (const word of ['first', 'second']) {
      await store(lab, word)
      reads.push(await resolved(lab))
    }
    await lab.ctx.credentials.unset(NAME)
    return { reads: [...reads, await resolved(lab)] }
  },

  async 'description-holds-no-value'(lab) {
    await store(lab, 'secret')
    const description = await lab.ctx.credentials.describe(NAME)
    return { configured: description.configured, holds: marksIn(description) }
  },

  async 'change-is-announced'(lab) {
    const heard = await lab.hear('credentials/reference-updated', (...args) => args)
    await store(lab, 'secret')
    await lab.ctx.credentials.unset(NAME)
    return { names: heard.map(([name]) => name), holds: marksIn(heard) }
  },

  async 'empty-value-is-refused'(lab) {
    await store(lab, 'old')
    return { outcome: await verdictOn(() => lab.ctx.credentials.set(NAME, '')), read: await resolved(lab) }
  },

  async 'file-is-private'(lab) {
    await store(lab, 'in a file')
    const files = readdirSync(String(process.env.DSH_HOME), { withFileTypes: true }).filter((each) => each.isFile())
    const holding = files
      .map((file) => path.join(file.parentPath, file.name))
      .filter((file) => marksIn(readFileSync(file, 'utf8')).includes('in a file'))
    return { modes: holding.map((file) => (statSync(file).mode & 0o777).toString(8)) }
  },

  async 'stored-value-outranks-the-environment'(lab) {
    const outcome = await verdictOn(() => store(lab, 'stored', IN_THE_ENVIRONMENT))
    return { outcome, read: await resolved(lab, IN_THE_ENVIRONMENT) }
  },

  async 'environment-cannot-be-overwritten'(lab) {
    return experiments['stored-value-outranks-the-environment'](lab, undefined)
  },
}
