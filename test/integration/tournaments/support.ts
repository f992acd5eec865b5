import { randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import archiver from 'archiver';
import { shelfInZip } from '../../../src/entry/tournaments.js';

export const randomHex = () => randomBytes(32).toString('hex');

export async function fetchFile(server: string, id: string, name: string) {
  return Buffer.from(await (await fetch(`${server}/api/v1/tournaments/${id}/${name}`)).arrayBuffer());
}

/** The files of a download, by path. */
export async function unpack(zip) {
  const shelf = await shelfInZip('evidence.zip', zip);
  return Object.fromEntries(
    await Promise.all(shelf.paths.map(async (path) => [path, Buffer.from(await shelf.read(path))])),
  );
}

export function pack(files, folder = '') {
  const zip = archiver('zip');
  for (const [name, content] of Object.entries(files)) zip.append(content, { name: folder + name });
  void zip.finalize();
  return buffer(zip);
}
