import '../verify/verify.css';
import { base64 } from '@scure/base';
import { type ReactNode, useState } from 'react';
import { DISPUTE_LIMITS, type Dispute } from '../../api/dispute.js';
import { useText } from '../i18n.js';
import { VerifyError } from '../report/verdict.js';
import { TextField } from '../ui/fields.js';
import { Loading } from '../ui/notice.js';
import { useAction } from '../ui/use-action.js';
import { DropZone } from '../verify/drop-zone.js';
import { askJson } from './api.js';
import { DisputeAnswer } from './dispute-answer.js';
import { Heading } from './parts.js';
import { matchText } from './text/match-text.js';

async function submit(chosen: readonly File[], match: string | undefined, event: string): Promise<Dispute> {
  const files = await Promise.all(
    chosen.map(async (file) => ({
      name: file.name,
      base64: base64.encode(new Uint8Array(await file.arrayBuffer())),
    })),
  );
  return askJson('/disputes', { body: { match, event: event ? Number(event) : undefined, files } });
}

/** Without `match`, the files say which match they are of. */
export function DisputeForm({ match }: { match?: string }): ReactNode {
  const t = useText(matchText);
  const [dispute, setDispute] = useState<Dispute>();
  const [files, setFiles] = useState<File[]>([]);
  const [event, setEvent] = useState('');
  const { run, isPending, error } = useAction();
  const settle = (chosen: File[], asked: string): void => {
    if (chosen.length === 0 || isPending) return;
    setFiles(chosen);
    setEvent(asked);
    setDispute(undefined);
    run(async () => {
      if (chosen.reduce((bytes, { size }) => bytes + size, 0) > DISPUTE_LIMITS.bytes)
        throw new Error(t('tooLarge', { mebibytes: DISPUTE_LIMITS.bytes / 2 ** 20 }));
      setDispute(await submit(chosen, match, asked));
    });
  };
  return (
    <>
      <DropZone onFiles={(chosen) => settle(chosen, '')} />
      {isPending && <Loading>{t('comparing')}</Loading>}
      <VerifyError error={error} />
      {dispute && <DisputeAnswer dispute={dispute} showsMatch={match === undefined} />}
      {files.length > 0 && (
        <form className="row ask-act" action={() => settle(files, event)}>
          <TextField
            label={t('disownedAct')}
            type="number"
            min={1}
            required
            value={event}
            onChange={setEvent}
          />
          <button type="submit" className="button">
            {t('whoMadeIt')}
          </button>
        </form>
      )}
    </>
  );
}

export function DisputePage(): ReactNode {
  const t = useText(matchText);
  return (
    <>
      <Heading title={t('settle')}>{t('settleHow')}</Heading>
      <div className="card stack">
        <DisputeForm />
      </div>
    </>
  );
}
