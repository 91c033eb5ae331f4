import { crc32, deflateSync } from 'node:zlib'

/** @type {(type: string, data: Uint8Array) => Buffer} */
function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data])
  const framed = Buffer.alloc(body.length + 8)
  framed.writeUInt32BE(data.length)
  body.copy(framed, 4)
  framed.writeUInt32BE(crc32(body), body.length + 4)
  return framed
}

/** A black PNG that is one pixel high. @param {number} width */
export function image(width) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 1, 8, 2, 0, 0, 0])
  header.writeUInt32BE(width)
  const pixels = deflateSync(Buffer.alloc(1 + 3 * width))
  const signature = Buffer.from('89504e470d0a1a0a', 'hex')
  const file = Buffer.concat([signature, chunk('IHDR', header), chunk('IDAT', pixels), chunk('IEND', Buffer.alloc(0))])
  return { data: new Uint8Array(file), mediaType: 'image/png' }
}

export const IMAGE = image(1)
