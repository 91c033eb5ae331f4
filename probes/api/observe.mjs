// Reduces what the host gives back to facts that can go in a trace: codes, kinds and our own marks.

/** A word of ours that can be found again in any text. @param {string} word */
export const mark = (word) => `<mark:${word}>`

/** Our marks in a value, in their order. @param {unknown} value */
export const marksIn = (value) =>
  [...(JSON.stringify(value) ?? '').matchAll(/<mark:([\w -]*)>/g)].map(([, word]) => word)

/** @param {string} word */
export const blocks = (word) => [{ type: 'text', text: mark(word) }]

/** @type {(list: any[], key: string) => any[]} */
export const pluck = (list, key) => list.map((item) => item?.[key])

/** The code with which an action fails, `no code` if it has none, or `accepted`. @param {() => unknown} act */
export async function codeOf(act) {
  try {
    await act()
    return 'accepted'
  } catch (/** @type {any} */ error) {
    return error?.code ?? 'no code'
  }
}

/** For errors that have no code today. A host may give them one. @param {() => unknown} act */
export const verdictOn = async (act) => ((await codeOf(act)) === 'accepted' ? 'accepted' : 'refused')

export function fail() {
  throw new Error('this fails on purpose')
}

/** A signal that is never aborted. */
export const signal = () => new AbortController().signal

/** Timers fire in the order of their deadlines, so a slow machine cannot make this come too soon. */
const LONG_AFTER_MS = 500

/** Waits for an abort that is due at once. Says whether it came. @param {AbortSignal} watched */
export const abortOf = (watched) =>
  new Promise((resolve) => {
    const timer = setTimeout(() => resolve(false), LONG_AFTER_MS)
    const aborted = () => {
      clearTimeout(timer)
      resolve(true)
    }
    if (watched.aborted) aborted()
    watched.addEventListener('abort', aborted, { once: true })
  })
