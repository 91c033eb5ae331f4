// Preloaded where a launch watches a plugin. A part that cannot attach must not take the host down.
'use strict'
const { preloaded } = require('../launch.cjs')
const { watchWaits } = require('./blocking.cjs')
const { crashAt, crashIfReached, watchWrites } = require('./crash.cjs')
const { registeredTools } = require('./members.cjs')
const { asCaller, markRequests } = require('./requests.cjs')
const { attempt, saveStack } = require('./seen.cjs')
const { countThreads, usesThreads } = require('./threads.cjs')
const { expireTimeouts, hasTimerDue, liveTimer, trackTimers } = require('./timers.cjs')
const { attach, report } = require('./watch.cjs')

attempt('timers', trackTimers)
attempt('threads', countThreads)
attempt('waits', watchWaits)
attempt('writes', watchWrites)
attempt('requests', markRequests)
require('node:module').syncBuiltinESMExports()

module.exports = {
  asCaller,
  attach,
  crashAt,
  crashIfReached,
  expireTimeouts,
  hasTimerDue,
  liveTimer,
  registeredTools,
  report,
  saveStack,
  usesThreads,
}
preloaded.subject = module.exports
