// The probe plugin. It acts when the harness asks and records what happens; it never judges.
// In this order: in the wheel's executable, a CommonJS module that is imported later is still empty for `require`.
import '../launch.cjs'
import '../record.cjs'

import { experimentActions } from '../api/index.mjs'
import { preloaded } from '../launch.cjs'
import { recordAnnouncements } from './announcements.mjs'
import { serve } from './control.mjs'
import { installHook } from './hooks.mjs'
import { forgetLatches, latchActions } from './latches.mjs'
import { lifecycleActions, watchLifecycle } from './lifecycle.mjs'
import { llmActions } from './llm.mjs'
import { offerActions } from './offers.mjs'
import { serviceActions } from './services.mjs'
import { closeSessions, sessionActions } from './sessions.mjs'
import { storageActions } from './storage.mjs'
import { watchSubject } from './subject.mjs'
import { surfaceActions } from './surface.mjs'
import { userActions } from './user.mjs'

export const name = 'conformance-probe'

/**
 * @param {import('./types.mjs').Context} ctx
 * @param {{ port: number, hooks: import('../protocol.js').HookInstall[] }} config
 *   `hooks` are in place before any turn
 */
export function apply(ctx, config) {
  watchLifecycle(ctx)
  recordAnnouncements(ctx)
  const installed = config.hooks.map((spec) => installHook(ctx, spec))
  function removeHooks() {
    for (const dispose of installed.splice(0)) dispose()
  }

  serve(config.port, {
    ...latchActions,
    ...experimentActions(ctx),
    ...lifecycleActions(ctx),
    ...llmActions(ctx),
    ...offerActions(ctx),
    ...serviceActions(ctx),
    ...sessionActions(ctx),
    ...storageActions(ctx),
    ...surfaceActions(ctx),
    ...userActions(ctx),
    ...(preloaded.subject && watchSubject(ctx, preloaded.subject)),
    HookInstall: (spec) => void installed.push(installHook(ctx, spec)),
    HookRemoveAll: removeHooks,

    /** Leaves nothing of one scenario for the next in the same process. */
    async Reset() {
      removeHooks()
      await closeSessions()
      forgetLatches()
    },
  })
}
