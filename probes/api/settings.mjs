import { readFileSync } from 'node:fs'
import { setImmediate as nextTick } from 'node:timers/promises'
import { codeOf, mark, marksIn, verdictOn } from './observe.mjs'

/** @import { Lab } from './lab.mjs' */
/** @import { Experiments, Value } from './types.js' */

export const inject = ['settings']

/** That of `plugins/with-settings.mjs`. */
const NAMESPACE = 'conformance-settings'

/** @type {(lab: Lab) => any} */
const plugin = (lab) => lab.ctx.get('conformanceSettings')

/** @param {Lab} lab */
function reading(lab) {
  const { size, word } = plugin(lab).read()
  return `${size} ${word}`
}

/** @type {(lab: Lab, patch: Value, revision?: number) => Promise<void>} */
const update = (lab, patch, revision) => lab.ctx.settings.update(NAMESPACE, patch, revision)

/** @type {(lab: Lab, options?: Value) => any} */
const described = (lab, options) =>
  lab.ctx.settings.describe(options).find((/** @type {any} */ { ns }) => ns === NAMESPACE)

// A write takes 0.2.1 as long as ten turns, so none is spent on going back to the defaults.
// Each experiment writes words of its own instead.

/** @type {Experiments} */
export const experiments = {
  async 'update-reaches-the-running-plugin'(lab) {
    const [applied, told] = [plugin(lab).applied(), plugin(lab).told.length]
    await update(lab, { word: 'live' })
    const { word } = plugin(lab).read()
    await nextTick()
    return { word, told: plugin(lab).told.slice(told), appliedAgain: plugin(lab).applied() - applied }
  },

  async 'update-is-stored-and-announced'(lab) {
    const heard = await lab.hear('settings/document-updated', (namespace) => namespace)
    await update(lab, { word: mark('stored') })
    const onDisk = marksIn(readFileSync(String(lab.ctx.settings.documentPath), 'utf8'))
    return { isOnDisk: onDisk.includes('stored'), isAnnounced: heard.includes(NAMESPACE) }
  },

  async 'stale-revision-is-refused'(lab) {
    const { revision } = described(lab)
    await update(lab, { word: 'current' }, revision)
    return { code: await codeOf(() => update(lab, { word: 'stale' }, revision)), word: plugin(lab).read().word }
  },

  async 'bad-update-is-refused'(lab) {
    const before = reading(lab)
    return {
      offTheSchema: await verdictOn(() => update(lab, { size: 'large' })),
      unknownNamespace: await verdictOn(() => lab.ctx.settings.update('conformance-unknown', { size: 2 })),
      isUnchanged: reading(lab) === before,
    }
  },

  async 'secrets-can-be-redacted'(lab) {
    await update(lab, { token: mark('secret'), word: mark('public') })
    const [redacted, whole] = [described(lab, { redactSecrets: true }), described(lab)]
    const paths = redacted.secrets?.map((/** @type {any} */ secret) => secret.path.join('.'))
    return { redacted: [...new Set(marksIn(redacted))], listed: paths, whole: marksIn(whole.value).sort() }
  },

  /** Steps are `size NUMBER`, `word TEXT` and `reset`. After each, what the plugin reads. */
  async 'updates-agree-with-the-model'(lab, steps) {
    const answers = []
    for (const step of steps) {
      const [field, value] = step.split(' ')
      if (field === 'reset') await lab.ctx.settings.replace(NAMESPACE, {})
      else await update(lab, { [field]: field === 'size' ? Number(value) : value })
      answers.push(reading(lab))
    }
    return { answers }
  },
}
