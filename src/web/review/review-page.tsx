import { type ReactNode, useEffect, useState } from 'react';
import { useLocation } from 'wouter';
import { checkBytes, REVIEW_LIMITS } from '../../engine/review/limits.js';
import { readMatch } from '../../engine/review/read/read-match.js';
import { ReviewError } from '../../engine/review/review-error.js';
import { useText } from '../i18n.js';
import { keepDropped } from '../progress/keep.js';
import { useMessage } from '../report/messages.js';
import { TextError } from '../ui/error-text.js';
import { ErrorNotice, Notice } from '../ui/notice.js';
import { PageHeading } from '../ui/page-heading.js';
import { useIsMember } from '../ui/site.js';
import { useOutcome } from '../ui/use-outcome.js';
import { DropZone } from '../verify/drop-zone.js';
import '../verify/verify.css';
import { ReviewTabs } from './review-tabs.js';
import { isOfRunningMatch } from './running-receipt.js';
import { reviewText } from './text.js';

/** Gives the id under which the match is kept. */
async function open(file: File | null): Promise<{ id?: string }> {
  if (!file) return {};
  checkBytes(file.size, REVIEW_LIMITS.fileBytes, 'max-file-size');
  const bytes = new Uint8Array(await file.arrayBuffer());
  const match = readMatch(bytes);
  if (match.source === 'record' && (await isOfRunningMatch(bytes)))
    throw new TextError(reviewText, { code: 'stillRunning' });
  return { id: await keepDropped(match) };
}

function Unusable({ error: { code, detail, phrase, place } }: { error: ReviewError }): ReactNode {
  const [t, say] = [useText(reviewText), useMessage()];
  const where = place.game && place.line ? 'inGameAndLine' : place.game ? 'inGame' : place.line && 'inLine';
  return (
    <Notice tone="bad">
      {where ? `${t(where, { game: String(place.game), line: String(place.line) })}. ` : ''}
      {t(code, { detail: phrase ? say('phrase', phrase) : detail })}
    </Notice>
  );
}

export default function ReviewPage(): ReactNode {
  const t = useText(reviewText);
  const [text, setText] = useState('');
  const [, navigate] = useLocation();
  const isMember = useIsMember();
  const [file, setFile] = useState<File | null>(null);
  const { id, error } = useOutcome(file, open) ?? {};
  useEffect(() => {
    if (id) navigate(`/review/${id}`);
  }, [id, navigate]);
  const onFiles = ([dropped]: File[]): void => {
    if (!dropped) return;
    setText('');
    setFile(dropped);
  };
  const openText = (given: string): void => setFile(new File([given], ''));
  const limits = { games: String(REVIEW_LIMITS.games), mebibytes: String(REVIEW_LIMITS.textBytes / 2 ** 20) };

  return (
    <div className="page">
      <ReviewTabs />
      <PageHeading title={t('title')} lead={`${t('lead')} ${t(isMember ? 'keptInAccount' : 'keptHere')}`} />
      <div className="card verify-inputs">
        <DropZone onFiles={onFiles} one={{ title: file?.name || t('drop'), hint: t('whichFiles', limits) }} />
        <label className="field">
          <span className="label">{t('paste')}</span>
          <textarea
            className="input"
            rows={3}
            spellCheck={false}
            value={text}
            onChange={({ target: { value }, nativeEvent }) => {
              setText(value);
              // What is typed waits for the button, since half a match is a match too.
              if ((nativeEvent as InputEvent).inputType === 'insertFromPaste') openText(value);
            }}
          />
        </label>
      </div>
      {error instanceof ReviewError ? <Unusable error={error} /> : <ErrorNotice error={error} />}
      {text.trim() && (
        <p>
          <button type="button" className="button primary" onClick={() => openText(text)}>
            {t('reviewText')}
          </button>
        </p>
      )}
    </div>
  );
}
