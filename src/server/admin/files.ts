import { refusal } from '../../api/admin-refusal.js';
import type { StoredMatch } from '../../api/audit.js';
import { phrase } from '../../api/audit-wording/phrase.js';
import { MATCH_FILES, type MatchFileName } from '../../formats/match-files.js';
import { type PlayContext, releaseFile } from '../play/index.js';

const KINDS = Object.keys(MATCH_FILES) as MatchFileName[];
const PLAIN_NAME = /^\w[\w.-]*$/;

/** What there is to download. While a match runs, that is its archives, which stay locked. */
export function fileNamesOf(match: StoredMatch, archives: readonly string[]): string[] {
  const kinds = KINDS.filter(
    (kind) => match.state === 'ended' && (kind !== 'mat' || match.variant === 'backgammon'),
  );
  return [
    ...kinds.map((kind) => MATCH_FILES[kind].name(match.number)),
    // A name from a damaged row must not become a path or a header.
    ...archives.filter((name) => PLAIN_NAME.test(name)),
  ];
}

export async function readMatchFile(
  services: PlayContext,
  number: number,
  name: string,
): Promise<{ type: string; content: string | Uint8Array }> {
  const { prisma } = services.database;
  const kind = KINDS.find((candidate) => MATCH_FILES[candidate].name(number) === name);
  const row = kind && (await services.store.findByNumber(number));
  if (kind && row) {
    const content = await releaseFile(services, row, kind).catch((error) => {
      if (![SyntaxError, TypeError, RangeError].some((damage) => error instanceof damage)) throw error;
      throw refusal('not-found', phrase('file-damaged', { file: name }));
    });
    return { type: MATCH_FILES[kind].type, content };
  }
  const archive =
    PLAIN_NAME.test(name) && (await prisma.archive.findFirst({ where: { match: number, name } }));
  if (!archive) throw refusal('not-found', phrase('no-file', { match: number }));
  return { type: 'application/zip', content: archive.bytes };
}
