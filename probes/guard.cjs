// Preloaded into every Node process of a launch. The operating system does the confining; this gives
// a refusal the host name that was asked for, and stops accidents where nothing confines.
'use strict'
const dgram = require('node:dgram')
const dns = require('node:dns')
const { appendFileSync, readFileSync } = require('node:fs')
const net = require('node:net')
const path = require('node:path')
const { around } = require('./around.cjs')
const { launch, preloaded } = require('./launch.cjs')
const { record } = require('./record.cjs')
require('./ancestors.cjs')

// There is no `serverList` where the operating system decides on all that stays on this machine.
const { allow, root, serverList } = launch
const LOCAL = /^(localhost|127\.[\d.]+|::1|::|0\.0\.0\.0)$/

/** @type {(host: string, port: number) => boolean} */
const isListed = (host, port) =>
  allow.some((entry) => [entry.host, ...entry.resolved].includes(host) && (entry.port ?? port) === port)

/** @param {number | string} address a port, or the path of a socket */
const mayBeOwn = (address) => !serverList || readFileSync(serverList, 'utf8').split('\n').includes(String(address))

/** @type {(host: string, port: number) => boolean} */
const mayReach = (host, port) => isListed(host, port) || (LOCAL.test(host) && mayBeOwn(port))

/** @param {string} socketPath */
const mayReachSocket = (socketPath) =>
  mayBeOwn(socketPath) || (!socketPath.startsWith('\0') && path.resolve(socketPath).startsWith(root + path.sep))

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
  server.prependOnceListener('listening', () => {
    const address = server.address()
    if (serverList) appendFileSync(serverList, `${address?.port ?? address}\n`)
  })
  return proceed()
})

around(net.Socket.prototype, 'connect', (socket, args, proceed) => {
  const target = destination(args)
  const host = (target.host || 'localhost').toLowerCase()
  const port = Number(target.port)
  if (target.path ? mayReachSocket(target.path) : mayReach(host, port)) return proceed()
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
    if (connectedSend || mayReach(host || 'localhost', Number(port))) return proceed()
    const error = refuse('a datagram', `${host || 'localhost'}:${port}`)
    const callback = args.find((arg) => typeof arg === 'function')
    setImmediate(() => (callback ? callback(error) : socket.emit('error', error)))
  })
}

/** @type {(name: string, method: string) => boolean} */
const mayResolve = (name, method) =>
  allow.some((entry) => entry.host === name) || (method === 'lookup' && (name === 'localhost' || net.isIP(name) > 0))

// A name server may answer differently each time, and the confinement admits what it answered first.
around(dns, 'lookup', (_self, args, proceed) => {
  const [name, options, callback] = args
  const resolved = allow.find((entry) => entry.host === name && !LOCAL.test(name))?.resolved
  if (!resolved?.length || !options?.all) return proceed()
  setImmediate(
    callback,
    null,
    resolved.map((address) => ({ address, family: net.isIP(address) })),
  )
})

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

require('node:module').syncBuiltinESMExports()
preloaded.isGuarded = true
