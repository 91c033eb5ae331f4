// Does what a user does outside the conversation: opens the UI, answers when asked, and changes settings.
import { listenersByEvent, loginUrl, originOf, rawService, service } from '../host-api.cjs'
import { describe, record } from '../record.cjs'
import { placeOf } from '../subject/caller.cjs'

/** @import { Actions, Context } from './types.mjs' */

/** @type {(request: any, text: string) => object} */
const firstOptions = ({ questions }, text) => ({
  answers: questions.map((/** @type {any} */ { id, options }) =>
    options?.length ? { id, selected: [options[0].label] } : { id, selected: [], custom: text },
  ),
})

/**
 * The answer takes the place of the listeners by which the host asks a browser.
 * @type {(ctx: Context, event: string, answer: (request: any) => unknown) => void}
 */
function answerFor(ctx, event, answer) {
  for (const hook of listenersByEvent(ctx)[event] ?? []) {
    if (/^@deepseek-ai\/dsh-(host|api|client)-/.test(hook.ctx.fiber.entry?.options.name)) hook.callback = answer
  }
  ctx.on(event, answer)
}

/** A change that switches nothing on. @param {Record<string, unknown>} values */
function smallChange(values) {
  const fields = Object.entries(values ?? {})
  const number = fields.find(([, value]) => typeof value === 'number')
  if (number) return { [number[0]]: Number(number[1]) + 1 }
  const flag = fields.find(([, value]) => value === true)
  return Object.fromEntries(flag ? [[flag[0], false]] : fields.slice(0, 1))
}

/** @type {(ctx: Context) => any[]} */
export const describeSettings = (ctx) => ctx.get('settings')?.describe?.() ?? []

/** @type {(ctx: Context) => Actions} */
export const userActions = (ctx) => ({
  async WebPrepare({ workspace }) {
    await service(ctx, 'workspaceRegistry').create(workspace)
    return String(loginUrl(ctx) ?? originOf(ctx))
  },

  UserAgrees({ text }) {
    answerFor(ctx, 'approval/request', async () => 'allowed-once')
    answerFor(ctx, 'user-questions/request', async (request) => firstOptions(request, text))
    // Before 0.1.2 questions go to one provider, and not through an event.
    const questions = rawService(ctx, 'userQuestions')
    if (questions?.registerProvider && (!questions.provider || ctx.get('webServer'))) {
      questions.ask = async (/** @type {any} */ request) => firstOptions(request, text)
    }
  },

  async SettingsWrite({ namespace }) {
    const settings = ctx.get('settings')
    const before = describeSettings(ctx).find(({ ns }) => ns === namespace)
    try {
      await settings.update(namespace, smallChange(before.value))
      await settings.replace(namespace, before.user ?? {})
      record('tour/setting', { namespace })
    } catch (error) {
      record('tour/setting', { namespace, error: describe(error), at: placeOf(error) })
    }
  },
})
