import useSWRImmutable from 'swr/immutable';
import { getMatchFile } from '../../client/api.js';
import type { MatchClient } from '../../client/match-client.js';
import type { InputFile, Report } from '../../verify/report/report.js';
import { usePreferences } from '../preferences.js';
import { verifyPinned } from '../report/verify-pinned.js';
import { SERVER } from './links.js';
import { receiptFile } from './receipt-file.js';

export interface EvidenceFile extends InputFile {
  readonly kind: 'receipt' | 'archive' | 'log' | 'record' | 'mat';
  readonly game?: number;
}

const EXTENSIONS = { log: 'log', record: 'json', mat: 'mat' } as const;

/** The receipt and the archives come from this device, as they were saved during play. The rest is the server's word. */
async function gather(client: MatchClient): Promise<EvidenceFile[]> {
  const { state, archives } = await client.finished();
  const { id, number, variant } = state.terms;
  const encoder = new TextEncoder();
  const fetchFile = async (kind: keyof typeof EXTENSIONS): Promise<EvidenceFile> => ({
    kind,
    name: `match-${number}.${EXTENSIONS[kind]}`,
    bytes: encoder.encode(await getMatchFile(SERVER, id, kind)),
  });
  const kinds = variant === 'backgammon' ? (['log', 'record', 'mat'] as const) : (['log', 'record'] as const);
  // The receipt is enough for a verdict, so a server that has gone silent cannot withhold one.
  const released = await Promise.allSettled(kinds.map(fetchFile));
  const { name, text } = receiptFile(client);
  return [
    ...archives.flatMap((game): EvidenceFile[] => {
      const archive = client.archive(game);
      return archive ? [{ kind: 'archive', game, ...archive }] : [];
    }),
    { kind: 'receipt', name, bytes: encoder.encode(text) },
    ...released.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : [])),
  ];
}

export interface Evidence {
  readonly files: readonly EvidenceFile[] | undefined;
  readonly report: Report | undefined;
  readonly error: unknown;
}

/** The files of a finished match, and the verdict on them. Callers share one run. */
export function useEvidence(client: MatchClient): Evidence {
  const { seat, state } = client.view;
  const pins = usePreferences(({ pinnedKeys }) => pinnedKeys);
  const gathered = useSWRImmutable(['evidence', state.terms.id, seat], () => gather(client), {
    compare: Object.is,
  });
  const files = gathered.data;
  const verified = useSWRImmutable(
    files && ['verdict', state.terms.id, seat, pins],
    () =>
      verifyPinned(
        { files: files?.filter(({ kind }) => kind !== 'mat') ?? [], password: state.password ?? undefined },
        pins,
      ),
    { compare: Object.is, shouldRetryOnError: false, keepPreviousData: true },
  );
  return {
    files,
    report: verified.error ? undefined : verified.data,
    error: gathered.error ?? verified.error,
  };
}
