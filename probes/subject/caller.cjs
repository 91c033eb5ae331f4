'use strict'

const SUBJECT = `/node_modules/${process.env.CONFORMANCE_SUBJECT}/`
const GO_BETWEENS = /\bnode:|<anonymous>\)|\/@deepseek-ai\/cordis|\/probes\//

/** The stack, innermost first. */
function frames() {
  const limit = Error.stackTraceLimit
  Error.stackTraceLimit = 30
  const { stack = '' } = new Error()
  Error.stackTraceLimit = limit
  return stack.split('\n').slice(1)
}

/** Whether the plugin under test made the current call itself, or through Cordis. */
const calledBySubject = () =>
  Boolean(
    frames()
      .find((f) => f.includes(SUBJECT) || !GO_BETWEENS.test(f))
      ?.includes(SUBJECT),
  )

/** Whether the plugin under test is anywhere on the stack. */
const causedBySubject = () => frames().some((frame) => frame.includes(SUBJECT))

module.exports = { calledBySubject, causedBySubject }
