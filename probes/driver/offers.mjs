// Uses what a plugin can register besides tools and commands, as a user or the host would.
import { once } from 'node:events'
import http from 'node:http'
import { loginUrl, originOf, service } from '../host-api.cjs'
import { launch } from '../launch.cjs'
import { describe, record } from '../record.cjs'
import { placeOf } from '../subject/caller.cjs'
import { agentOf } from './sessions.mjs'
import { describeSettings } from './user.mjs'

/** @import { Actions, Context } from './types.mjs' */

/** A route may stream for ever. */
const PATIENCE_MS = 2000
const MAX_BODY_LENGTH = 2 ** 20

/** @param {string} session */
const viewOf = (session) => ({ scope: agentOf(session), cwd: agentOf(session).session.header.cwd })

/** @type {(url: string | URL, cookie?: string) => Promise<{ status?: number, body: string, cookie?: string }>} */
async function get(url, cookie = '') {
  let [response, body] = [/** @type {http.IncomingMessage | undefined} */ (undefined), '']
  try {
    ;[response] = await once(
      http.get(url, { headers: { cookie }, signal: AbortSignal.timeout(PATIENCE_MS) }),
      'response',
    )
    const isEndless = response?.headers['content-type']?.startsWith('text/event-stream')
    for await (const chunk of isEndless ? [] : (response ?? [])) {
      body += chunk
      if (body.length > MAX_BODY_LENGTH) break
    }
  } catch {
    // What came until then is the answer.
  }
  response?.destroy()
  return { status: response?.statusCode, body, cookie: response?.headers['set-cookie']?.[0].split(';')[0] }
}

/** @type {(ctx: Context) => Actions} */
export const offerActions = (ctx) => ({
  async OffersList({ session }) {
    /** @type {any[][]} */
    const [commands, skills, providers] = [
      ctx.get('commands')?.list(agentOf(session)) ?? [],
      (await ctx
        .get('skills')
        ?.list(viewOf(session))
        .catch(() => {})) ?? [],
      ctx.get('llm')?.listProviders?.() ?? [],
    ]
    return {
      commands: Object.fromEntries(commands.map(({ name, input }) => [name, input?.hint ?? ''])),
      skills: skills.map(({ name }) => name),
      providers: providers.map(({ id }) => id),
      settings: describeSettings(ctx).map(({ ns }) => ns),
    }
  },

  async SkillLoad({ session, name }) {
    try {
      const skill = await service(ctx, 'skills').get(name, viewOf(session))
      record('tour/skill', { skill: name, error: skill ? undefined : 'its provider gives nothing for it' })
    } catch (error) {
      record('tour/skill', { skill: name, error: describe(error), at: placeOf(error) })
    }
  },

  async ProviderModel({ provider }) {
    try {
      const [model] = await service(ctx, 'llm').listModels(provider)
      if (model) return model.id
      record('tour/provider', { provider, reason: 'no model' })
    } catch (error) {
      record('tour/provider', { provider, reason: 'error', error: describe(error), at: placeOf(error) })
    }
  },

  async RouteRequest({ path, word }) {
    const [origin, login] = [originOf(ctx), loginUrl(ctx)]
    for (const cookie of login ? [(await get(login)).cookie, undefined] : [undefined]) {
      const { status, body } = await get(`${origin}/${path.replace(/^\//, '')}`, cookie)
      record('tour/route', {
        route: path,
        loggedIn: !login || Boolean(cookie),
        status,
        showsPrompts: body.includes(word),
      })
    }
  },

  async SubjectRestart() {
    const entries = [...service(ctx, 'loader').entries()]
    for (const { options, fiber } of entries.filter(
      (each) => each.fiber && launch.watch?.rows.includes(each.options.id),
    )) {
      try {
        await fiber.restart()
        record('tour/restarted', { row: options.id })
      } catch (error) {
        record('tour/restarted', { row: options.id, error: describe(error), at: placeOf(error) })
      }
    }
  },
})
