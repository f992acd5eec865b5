import { base64 } from '@scure/base';
import { MATCH_FILES, type MatchFileName } from '../../../formats/match-files.js';
import { fold } from '../../../game/match/index.js';
import type { Receipt } from '../../../game/record/receipt.js';
import type { Seat } from '../../../game/rules/index.js';
import { getMatchFile } from '../../../sdk/api.js';
import type { MatchClient } from '../../../sdk/match-client.js';
import type { InputFile } from '../../../verify/report/report.js';
import { SERVER } from '../links.js';
import { fileOfReceipt } from '../receipt-file.js';

export interface EvidenceFile extends InputFile {
  readonly kind: 'receipt' | 'archive' | 'log' | 'record' | 'mat';
  readonly game?: number;
}

/** Equal keys stand for files that give the same report. */
export interface Gathered {
  readonly key: string;
  readonly files: readonly EvidenceFile[];
}

/** Where the files of one seat's verdict come from. */
export interface EvidenceSource {
  /** Changes when there is more to gather. */
  readonly key: string;
  readonly id: string;
  readonly seat: Seat | null;
  readonly password: string | null;
  gather(): Promise<Gathered>;
}

const encoder = new TextEncoder();

/** The receipt and the archives, as this device saved them during play. */
function ownFiles(receipt: Receipt): EvidenceFile[] {
  const { name, text } = fileOfReceipt(receipt);
  const archives = receipt.games.flatMap(({ game, archive }): EvidenceFile[] =>
    archive ? [{ kind: 'archive', game, name: archive.name, bytes: base64.decode(archive.base64) }] : [],
  );
  return [...archives, { kind: 'receipt', name, bytes: encoder.encode(text) }];
}

/** The receipt changes once more, when the match enters the public log. The server's files do not. */
const downloadsOf = new WeakMap<MatchClient, Map<string, Promise<EvidenceFile>>>();

/** The server's word. The receipt is enough for a verdict, so a server that has gone silent cannot withhold one. */
async function releasedFiles(client: MatchClient): Promise<EvidenceFile[]> {
  const { id, number, variant } = client.view.state.terms;
  const fetchFile = async (kind: Exclude<MatchFileName, 'password'>): Promise<EvidenceFile> => ({
    kind,
    name: MATCH_FILES[kind].name(number),
    bytes: encoder.encode(await getMatchFile(SERVER, id, kind)),
  });
  const downloads = downloadsOf.get(client) ?? new Map<string, Promise<EvidenceFile>>();
  downloadsOf.set(client, downloads);
  const kinds = variant === 'backgammon' ? (['log', 'record', 'mat'] as const) : (['log', 'record'] as const);
  // Only a download that has failed is made again.
  for (const kind of kinds)
    downloads.set(kind, downloads.get(kind)?.catch(() => fetchFile(kind)) ?? fetchFile(kind));
  const results = await Promise.allSettled(downloads.values());
  return results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
}

export function evidenceOfClient(client: MatchClient): EvidenceSource {
  const { seat, state } = client.view;
  const { terms, password } = state;
  const keyNow = (): string => `${terms.id} ${seat} logged as ${client.view.publicLog?.index}`;
  const gather = async (): Promise<Gathered> => {
    const [released] = await Promise.all([releasedFiles(client), client.finished()]);
    // On a slow link the log has answered by now, and then one check is enough.
    const key = `${keyNow()} with ${released.map(({ kind }) => kind)}`;
    return { key, files: [...ownFiles(client.receipt()), ...released] };
  };
  return { key: keyNow(), id: terms.id, seat, password, gather };
}

export function evidenceOfReceipt(receipt: Receipt, isLost: boolean): EvidenceSource {
  const { match: id, seat, events } = receipt;
  const key = `${id} ${seat} kept to ${events.length}, lost: ${isLost}`;
  const gather = async (): Promise<Gathered> => ({ key, files: ownFiles(receipt) });
  return { key, id, seat, password: fold(events).password, gather };
}
