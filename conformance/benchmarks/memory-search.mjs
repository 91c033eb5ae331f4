// Times the reference memory plugin's search and recall on vaults of generated notes.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { Memory } from '../../fixtures/reference-memory/lib/memory.js'
import { format } from '../../fixtures/reference-memory/lib/note.js'
import { compose } from '../../fixtures/reference-memory/lib/recall.js'

const ROUNDS = 100
let seed = 1

function random() {
  seed = (seed * 48271) % 2147483647
  return seed / 2147483647
}

/** One of 20,000 words, with Zipf's frequencies; a quarter are CJK. */
function word() {
  const rank = Math.floor(20_000 ** random())
  return rank % 4 ? `w${rank}` : String.fromCodePoint(0x4e00 + rank, 0x4e00 + (rank % 97), 0x4e00 + (rank % 13))
}

/** @type {(length: number) => string} */
const words = (length) => Array.from({ length }, word).join(' ')

/** @param {() => unknown} work */
function time(work) {
  const began = performance.now()
  work()
  return performance.now() - began
}

/** @param {number[]} times */
function spread(times) {
  times.sort((a, b) => a - b)
  return `${times[ROUNDS / 2].toFixed(1)} ms (${times[ROUNDS * 0.95].toFixed(1)})`
}

console.log(
  '| Notes | Index | Search | Recall | Building the index | First search of a process |\n|---|---|---|---|---|---|',
)
for (const size of [1000, 10_000]) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'memory-benchmark-'))
  const config = { vault: path.join(root, 'vault'), state: path.join(root, 'state') }
  const builder = new Memory(config, () => {})
  for (let number = 0; number < size; number++) {
    fs.writeFileSync(path.join(config.vault, `note-${number}.md`), format({ title: words(4) }, words(60)))
  }
  const building = time(() => builder.search(words(3), 8))
  builder.close()

  const memory = new Memory(config, () => {})
  const first = time(() => memory.search(words(3), 8))
  const session = { header: { id: 'benchmark', version: 4 }, events: [] }
  const [searches, recalls] = /** @type {number[][]} */ ([[], []])
  for (let round = 0; round < ROUNDS; round++) {
    searches.push(time(() => memory.search(words(3), 8)))
    // As in use, a note has been added since the last prompt.
    await memory.add({ title: words(4), body: words(60) })
    recalls.push(time(() => compose(memory, session, words(20))))
  }
  const cells = [size, memory.fallback ? 'scan' : 'FTS5', spread(searches), spread(recalls)]
  console.log(`| ${[...cells, `${building.toFixed(0)} ms`, `${first.toFixed(0)} ms`].join(' | ')} |`)
  memory.close()
  fs.rmSync(root, { recursive: true })
}
