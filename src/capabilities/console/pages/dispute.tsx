import '../../../web/verify/verify.css';
import { base64 } from '@scure/base';
import { type ReactNode, useState } from 'react';
import { useText } from '../../../web/i18n.js';
import { VerifyError } from '../../../web/report/verdict.js';
import { Loading } from '../../../web/ui/notice.js';
import { useAction } from '../../../web/ui/use-action.js';
import { DropZone } from '../../../web/verify/drop-zone.js';
import { DISPUTE_LIMITS, type Dispute } from '../../audit/dispute/protocol.js';
import { askJson } from './api.js';
import { DisputeAnswer } from './dispute-answer.js';
import { Heading } from './parts.js';
import { matchText } from './text/match-text.js';

async function submit(chosen: readonly File[], match: string | undefined): Promise<Dispute> {
  const files = await Promise.all(
    chosen.map(async (file) => ({
      name: file.name,
      base64: base64.encode(new Uint8Array(await file.arrayBuffer())),
    })),
  );
  return askJson('/disputes', { body: { match, files } });
}

/** Without `match`, the files say which match they are of. */
export function DisputeDesk({ match }: { match?: string }): ReactNode {
  const t = useText(matchText);
  const [dispute, setDispute] = useState<Dispute>();
  const { run, isPending, error } = useAction();
  const settle = (files: File[]): void => {
    if (files.length === 0 || isPending) return;
    setDispute(undefined);
    run(async () => {
      if (files.reduce((bytes, { size }) => bytes + size, 0) > DISPUTE_LIMITS.bytes)
        throw new Error(t('tooLarge', { mebibytes: DISPUTE_LIMITS.bytes / 2 ** 20 }));
      setDispute(await submit(files, match));
    });
  };
  return (
    <>
      <DropZone onFiles={settle} />
      {isPending && <Loading>{t('comparing')}</Loading>}
      <VerifyError error={error} />
      {dispute && <DisputeAnswer dispute={dispute} showsMatch={match === undefined} />}
    </>
  );
}

export function DisputePage(): ReactNode {
  const t = useText(matchText);
  return (
    <>
      <Heading title={t('settle')}>{t('settleHow')}</Heading>
      <div className="card stack">
        <DisputeDesk />
      </div>
    </>
  );
}
