// A backup is gzipped JSON lines: a header; each table followed by its rows; the sequences; an end mark.
// Values are in PostgreSQL's text form, which every server version reads back exactly.

import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline as connect, Readable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import split from 'split2';
import { z } from 'zod';
import { OperatorError, toError } from '../../../platform/operator-error.js';
import { syncDirectory } from '../../../platform/sync-directory.js';
import { withTemporary } from '../../../platform/temporary.js';
import { requireRoom } from '../disk-room.js';

export const BACKUP_FORMAT = { format: 'fairgammon-backup', version: 2 } as const;

/** One row, as text. */
const MAX_LINE_LENGTH = 64 * 1024 * 1024;

const Signature = z.object({ format: z.literal(BACKUP_FORMAT.format), version: z.int().positive() });

const Header = Signature.extend({
  createdAt: z.iso.datetime(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })),
  /** Format 1 only: the text of each key file, by its name. */
  keys: z.record(z.string(), z.string()).optional(),
  /** Under the sealing key, in base64. */
  sealedSigningKey: z.base64().optional(),
  /** Whether a server was running, and so went on after the backup. */
  live: z.boolean().optional(),
});
export type Header = z.infer<typeof Header>;

const Row = z.array(z.string().nullable());
export type Row = z.infer<typeof Row>;

const Item = z.union([
  Row,
  z.object({ table: z.string(), columns: z.array(z.string()).min(1) }),
  z.object({ sequence: z.string(), value: z.string() }),
  z.object({ end: z.literal(true), rows: z.int() }),
]);
export type Item = z.infer<typeof Item>;

/** The file gets its name, and replaces any other of that name, only once it is on disk and has been read back. */
export async function writeBackupFile(
  file: string,
  batches: AsyncIterable<readonly (Header | Item)[]>,
): Promise<void> {
  async function* text(): AsyncGenerator<string> {
    for await (const batch of batches) {
      await requireRoom(dirname(file));
      yield batch.map((line) => `${JSON.stringify(line)}\n`).join('');
    }
  }
  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`;
  await withTemporary(draft, async () => {
    await pipeline(text, createGzip(), createWriteStream(draft, { flags: 'wx', mode: 0o600 }));
    const written = await open(draft, 'r+');
    await written.sync().finally(() => written.close());
    await readBackupFile(draft, (_header, items) => finished(Readable.from(items).resume()));
    await rename(draft, file);
    syncDirectory(dirname(file));
  }).catch((cause: unknown) => {
    throw new OperatorError(`The backup ${file} was not written: ${toError(cause).message}`, { cause });
  });
}

/** Gives `use` the header and the items. The items end without an error only if the file is whole. */
export async function readBackupFile<T>(
  file: string,
  use: (header: Header, items: AsyncIterable<Item>) => Promise<T>,
): Promise<T> {
  const lines = readLines(file);
  try {
    const first = await lines.next();
    return await use(parseHeader(file, first.value), parseItems(file, lines));
  } finally {
    await lines.return();
  }
}

function damaged(file: string, how: string): OperatorError {
  return new OperatorError(`The backup ${file} is ${how}. Use another copy of it.`);
}

function foreign(file: string): OperatorError {
  return new OperatorError(`${file} is not a Fairgammon backup. Give the gzipped file as it was written.`);
}

async function* readLines(file: string): AsyncGenerator<unknown, void> {
  const lines = split({ maxLength: MAX_LINE_LENGTH });
  let started = false;
  // A failure anywhere destroys `lines` with it, and so reaches the loop.
  connect(createReadStream(file), createGunzip(), lines, () => {});
  try {
    for await (const line of lines) {
      const value: unknown = JSON.parse(line);
      started = true;
      yield value;
    }
  } catch (thrown) {
    const error = toError(thrown);
    if ('syscall' in error) throw new OperatorError(`Cannot read the backup ${file}: ${error.message}`);
    if ('code' in error && error.code === 'Z_BUF_ERROR') throw damaged(file, 'cut short');
    // A JSON error quotes its input, which may be a key, so it is not passed on.
    if (started || /data check|length check|^invalid/.test(error.message)) throw damaged(file, 'damaged');
    throw foreign(file);
  }
}

function parseHeader(file: string, line: unknown): Header {
  const signature = Signature.safeParse(line).data;
  if (!signature) throw foreign(file);
  if (signature.version > BACKUP_FORMAT.version) {
    throw new OperatorError(
      `The backup ${file} was made by a newer version of Fairgammon: its format is ${signature.version}, ` +
        `and this version reads up to ${BACKUP_FORMAT.version}. Upgrade Fairgammon.`,
    );
  }
  const header = Header.safeParse(line).data;
  if (!header) throw damaged(file, 'damaged');
  return header;
}

async function* parseItems(file: string, lines: AsyncIterable<unknown>): AsyncGenerator<Item> {
  let rows = 0;
  let width: number | undefined;
  let ended = false;
  // Reads on past the end mark, because gzip's checksum comes last.
  for await (const line of lines) {
    const item = Item.safeParse(line).data;
    if (!item || ended) throw damaged(file, 'damaged');
    if (Array.isArray(item)) {
      if (item.length !== width) throw damaged(file, 'damaged');
      rows += 1;
    } else if ('end' in item) {
      if (item.rows !== rows) throw damaged(file, 'damaged');
      ended = true;
    } else {
      width = 'table' in item ? item.columns.length : undefined;
    }
    yield item;
  }
  if (!ended) throw damaged(file, 'cut short');
}
