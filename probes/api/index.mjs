// Carries out experiments on the plugin API. Each area's module is loaded when it is first needed.
import { describe, record } from '../record.cjs'

/** @import { Actions, Context } from '../driver/types.mjs' */

/** @type {(ctx: Context) => Actions} */
export const experimentActions = (ctx) => ({
  async Experiment({ area, name, forms, steps }) {
    const [{ Lab }, { experiments, inject }] = await Promise.all([import('./lab.mjs'), import(`./${area}.mjs`)])
    let facts
    for (const form of forms) {
      const lab = new Lab(ctx, form)
      record('experiment/begin', { form, steps })
      facts = undefined
      try {
        await lab.begin(inject)
        facts = await experiments[name](lab, steps)
        record('experiment/end', { form, facts, touched: [...lab.touched].sort() })
      } catch (error) {
        record('experiment/end', { form, error: describe(error) })
      }
      await lab.end(facts === undefined)
    }
    return facts
  },
})
