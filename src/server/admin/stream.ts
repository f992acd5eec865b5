import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { JSON_LINES } from './export.js';

/** Sends as it goes, and no faster than the client reads. A client that leaves stops the work. */
export function stream(
  reply: FastifyReply,
  type: string,
  source: AsyncIterable<string>,
  signal: AbortSignal,
): FastifyReply {
  const body = Readable.from(source, { objectMode: false, signal });
  return reply.type(type).header('x-accel-buffering', 'no').send(body);
}

export function streamLines(
  reply: FastifyReply,
  lines: AsyncIterable<object>,
  signal: AbortSignal,
): FastifyReply {
  async function* text(): AsyncGenerator<string> {
    for await (const line of lines) yield `${JSON.stringify(line)}\n`;
  }
  return stream(reply, JSON_LINES, text(), signal);
}
