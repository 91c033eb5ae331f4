// Preloaded into every Node process of a launch. It stops accidents, not an attacker:
// native code and other programs go around it.
'use strict'
const { ChildProcess } = require('node:child_process')
const dgram = require('node:dgram')
const dns = require('node:dns')
const net = require('node:net')
const path = require('node:path')
const { around } = require('./around.cjs')
const { record } = require('./record.cjs')

/** @type {{ allow: { host: string, port: number | null }[], root: string }} */
const { allow, root } = JSON.parse(String(process.env.CONFORMANCE_GUARD))
const LOOPBACK = ['localhost', '127.0.0.1', '::1']
const WILDCARD = ['0.0.0.0', '::']
/** @type {Set<net.Server>} */
const ownServers = new Set()

/** @type {(host: string, port: number) => boolean} */
const isListed = (host, port) => allow.some((entry) => entry.host === host && (entry.port ?? port) === port)

/** @type {(host: string, port: number) => boolean} */
function isOwnPort(host, port) {
  return [...ownServers].some((server) => {
    const bound = server.address()
    if (bound === null || typeof bound === 'string' || bound.port !== port) return false
    if (WILDCARD.includes(bound.address)) return [...LOOPBACK, ...WILDCARD].includes(host)
    return host === bound.address || (host === 'localhost' && LOOPBACK.includes(bound.address))
  })
}

/** @param {string} socketPath */
function isOwnSocket(socketPath) {
  const insideHome = !socketPath.startsWith('\0') && path.resolve(socketPath).startsWith(root + path.sep)
  return insideHome || [...ownServers].some((server) => server.address() === socketPath)
}

/** @type {(via: string, address: string) => Error} */
function refuse(via, address) {
  record('guard/refused', { via, address })
  const message = `dsh-conformance refused ${via} to ${address}; --allow-host permits it`
  return Object.assign(new Error(message), { code: 'ECONNREFUSED' })
}

/**
 * The destination in any of the argument forms of `socket.connect`.
 * @param {any[]} args
 * @returns {{ path?: string, host?: string, port?: number | string }}
 */
function destination(args) {
  const [first, second] = Array.isArray(args[0]) ? args[0] : args
  if (typeof first === 'object' && first !== null) return first
  if (typeof first === 'string' && Number.isNaN(Number(first))) return { path: first }
  return { port: first, host: typeof second === 'string' ? second : undefined }
}

around(net.Server.prototype, 'listen', (server, _args, proceed) => {
  ownServers.add(server)
  return proceed()
})

around(net.Socket.prototype, 'connect', (socket, args, proceed) => {
  const target = destination(args)
  const host = (target.host || 'localhost').toLowerCase()
  const port = Number(target.port)
  if (target.path ? isOwnSocket(target.path) : isListed(host, port) || isOwnPort(host, port)) return proceed()
  const error = refuse('a connection', target.path || `${host}:${port}`)
  // As with a real refusal, writes queue up until the error arrives.
  socket.connecting = true
  setImmediate(() => socket.destroy(error))
  return socket
})

for (const method of ['send', 'connect']) {
  around(dgram.Socket.prototype, method, (socket, args, proceed) => {
    const rest = args.filter((arg) => typeof arg !== 'function')
    const [port, host] = method === 'connect' ? rest : rest.slice(rest.length > 3 ? 3 : 1)
    const connectedSend = method === 'send' && (port === undefined || typeof host === 'number')
    if (connectedSend || isListed(host || 'localhost', Number(port))) return proceed()
    const error = refuse('a datagram', `${host || 'localhost'}:${port}`)
    const callback = args.find((arg) => typeof arg === 'function')
    setImmediate(() => (callback ? callback(error) : socket.emit('error', error)))
  })
}

/** @type {(name: string, method: string) => boolean} */
const mayResolve = (name, method) =>
  allow.some((entry) => entry.host === name) || (method === 'lookup' && (name === 'localhost' || net.isIP(name) > 0))

for (const owner of [dns, dns.Resolver.prototype, dns.promises, dns.promises.Resolver.prototype]) {
  for (const method of Object.getOwnPropertyNames(owner).filter((name) => /^(lookup|resolve|reverse)/.test(name))) {
    around(owner, method, (_self, args, proceed) => {
      if (!args[0] || mayResolve(String(args[0]).toLowerCase(), method)) return proceed()
      const error = refuse('a name lookup', String(args[0]))
      const callback = args.find((arg) => typeof arg === 'function')
      return callback ? void setImmediate(callback, error) : Promise.reject(error)
    })
  }
}

// A child that is given its own environment still needs the mark by which it is found and ended.
around(ChildProcess.prototype, 'spawn', (_child, [options], proceed) => {
  options.envPairs?.push(`CONFORMANCE_PROCESS=${process.env.CONFORMANCE_PROCESS}`)
  return proceed()
})

require('node:module').syncBuiltinESMExports()
Reflect.set(globalThis, Symbol.for('dsh-conformance.guarded'), true)
