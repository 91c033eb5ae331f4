// Turns a place in the plugin's built code into one in its source, where it ships a source map.
'use strict'
const { readFileSync } = require('node:fs')
const { SourceMap } = require('node:module')
const path = require('node:path')
const { fileURLToPath } = require('node:url')

/** @type {Map<string, { map: SourceMap, folder: string } | undefined>} */
const maps = new Map()

/** @param {string} file */
function readMap(file) {
  try {
    const url = [...readFileSync(file, 'utf8').matchAll(/^\/\/# sourceMappingURL=(.+)$/gm)].at(-1)?.[1].trim()
    if (!url) return undefined
    const inline = /^data:.*?base64,(.*)/.exec(url)
    const place = inline ? file : path.resolve(path.dirname(file), decodeURI(url))
    const payload = JSON.parse(String(inline ? Buffer.from(inline[1], 'base64') : readFileSync(place)))
    return { map: new SourceMap(payload), folder: path.resolve(path.dirname(place), payload.sourceRoot ?? '') }
  } catch {
    return undefined // the built place will do
  }
}

/**
 * The frame with its place in the source, if that still lies in `folder`.
 * @type {(frame: string, folder: string) => string}
 */
function inSource(frame, folder) {
  return frame.replace(/(file:\/\/\/\S*|\/[^(]*):(\d+):(\d+)/, (built, name, line, column) => {
    const file = name.startsWith('file:') ? fileURLToPath(name) : name
    if (!maps.has(file)) maps.set(file, readMap(file))
    const found = maps.get(file)
    const entry = found?.map.findEntry(Number(line) - 1, Number(column) - 1)
    if (!found || !entry || !('originalSource' in entry) || entry.originalSource?.includes(':') !== false) return built
    const source = path.resolve(found.folder, entry.originalSource)
    return source.includes(folder) ? `${source}:${entry.originalLine + 1}:${entry.originalColumn + 1}` : built
  })
}

module.exports = { inSource }
