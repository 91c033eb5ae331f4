// Sees the plugin look for a file of its own package that is not there.
'use strict'
const fs = require('node:fs')
const { around } = require('../around.cjs')
const { directCaller, ownFile } = require('./caller.cjs')
const { seen } = require('./seen.cjs')

const { existsSync } = fs

/** @type {(self: unknown, args: any[], proceed: () => unknown) => unknown} */
function noteIfAbsent(_self, [path], proceed) {
  const file = (typeof path === 'string' || path instanceof URL) && ownFile(String(path))
  const at = file && !existsSync(path) && directCaller()
  if (at) seen('watch/absent', { file: path instanceof URL ? decodeURI(file) : file, at })
  return proceed()
}

function watchFiles() {
  for (const method of ['readFile', 'readdir', 'stat', 'access']) {
    around(fs, method, noteIfAbsent)
    around(fs, `${method}Sync`, noteIfAbsent)
    around(fs.promises, method, noteIfAbsent)
  }
  around(fs, 'existsSync', noteIfAbsent)
  require('node:module').syncBuiltinESMExports()
}

module.exports = { watchFiles }
