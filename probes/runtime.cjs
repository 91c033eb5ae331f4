// Tries the Node features that plugins rely on. It is preloaded and exits before the main script,
// which is the one way to run code on the wheel's embedded Node without booting the host.
'use strict'
const fs = require('node:fs')
const { record, describe } = require('./record.cjs')

/** @type {(feature: string, attempt: () => import('./protocol.js').Records['runtime/feature'] | void) => void} */
function tryFeature(feature, attempt) {
  try {
    record('runtime/feature', { feature, worked: true, ...attempt() })
  } catch (error) {
    record('runtime/feature', { feature, worked: false, error: describe(error) })
  }
}

const openDatabase = () => new (require('node:sqlite').DatabaseSync)(':memory:')

/** @type {(text: string, query: string) => number} */
function countMatches(text, query) {
  const database = openDatabase()
  database.exec('CREATE VIRTUAL TABLE notes USING fts5(body)')
  database.prepare('INSERT INTO notes VALUES (?)').run(text)
  return database.prepare('SELECT rowid FROM notes WHERE notes MATCH ?').all(query).length
}

/** @type {(path: string, flags: string) => void} */
function fsync(path, flags) {
  const descriptor = fs.openSync(path, flags)
  fs.fsyncSync(descriptor)
  fs.closeSync(descriptor)
}

tryFeature('sqlite', () => ({ answer: Number(openDatabase().prepare('SELECT 6 * 7 AS answer').get()?.answer) }))
tryFeature('fts5', () => ({ matches: countMatches('a full text', 'full') }))
tryFeature('cjk', () => ({ word: countMatches('调度器', '调度器'), prefix: countMatches('调度器', '调度') }))
tryFeature('file-fsync', () => fsync('synced', 'w'))
tryFeature('directory-fsync', () => fsync('.', 'r'))

tryFeature('link', () => {
  fs.writeFileSync('first', 'first')
  fs.writeFileSync('second', 'second')
  fs.linkSync('first', 'linked')
  let secondLink = 'succeeded'
  try {
    fs.linkSync('second', 'linked')
  } catch (error) {
    secondLink = String(/** @type {NodeJS.ErrnoException} */ (error).code)
  }
  return { secondLink, holds: fs.readFileSync('linked', 'utf8') }
})

tryFeature('rename', () => {
  fs.writeFileSync('target', 'old')
  fs.linkSync('target', 'other-link')
  fs.writeFileSync('draft', 'new')
  fs.renameSync('draft', 'target')
  const [holds, otherLinkHolds] = ['target', 'other-link'].map((name) => fs.readFileSync(name, 'utf8'))
  return { holds, otherLinkHolds, sourceRemains: fs.existsSync('draft') }
})

tryFeature('zstd', () => {
  const zlib = require('node:zlib')
  const input = Buffer.from('frame '.repeat(100))
  return { roundTrip: zlib.zstdDecompressSync(zlib.zstdCompressSync(input)).equals(input) }
})

process.exit(0)
