import { type ReactNode, useState } from 'react';
import { checkBytes, REVIEW_LIMITS } from '../../engine/review/limits.js';
import { readMatch } from '../../engine/review/read/read-match.js';
import { ReviewError } from '../../engine/review/review-error.js';
import type { Transcript } from '../../engine/review/transcript.js';
import { useText } from '../i18n.js';
import { useMessage } from '../report/messages.js';
import { ErrorNotice, Notice } from '../ui/notice.js';
import { PageHeading } from '../ui/page-heading.js';
import { DropZone } from '../verify/drop-zone.js';
import '../verify/verify.css';
import { MatchReview } from './match-review.js';
import { ReviewTabs } from './review-tabs.js';
import { reviewText } from './text.js';

interface Opened {
  /** Tells one opening from the next. */
  readonly key: number;
  readonly name: string;
  readonly match?: Transcript;
  readonly error?: unknown;
}

async function read(file: File): Promise<Pick<Opened, 'match' | 'error'>> {
  try {
    checkBytes(file.size, REVIEW_LIMITS.fileBytes, 'max-file-size');
    return { match: readMatch(new Uint8Array(await file.arrayBuffer())) };
  } catch (error) {
    return { error };
  }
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
  const [opened, setOpened] = useState<Opened>();
  const open = async (file: File): Promise<void> => {
    const result = await read(file);
    setOpened((last) => ({ key: (last?.key ?? 0) + 1, name: file.name, ...result }));
  };
  const onFiles = ([file]: File[]): void => {
    if (!file) return;
    setText('');
    void open(file);
  };
  const onText = (pasted: string): void => {
    setText(pasted);
    if (pasted.trim()) void open(new File([pasted], ''));
    else setOpened(undefined);
  };
  const limits = { games: String(REVIEW_LIMITS.games), mebibytes: String(REVIEW_LIMITS.textBytes / 2 ** 20) };

  return (
    <div className="page">
      <ReviewTabs />
      <PageHeading title={t('title')} lead={t('lead')} />
      <div className="card verify-inputs">
        <DropZone
          onFiles={onFiles}
          one={{ title: opened?.name || t('drop'), hint: t('whichFiles', limits) }}
        />
        <label className="field">
          <span className="label">{t('paste')}</span>
          <textarea
            className="input"
            rows={3}
            spellCheck={false}
            value={text}
            onChange={({ target }) => onText(target.value)}
          />
        </label>
      </div>
      {opened?.error instanceof ReviewError ? (
        <Unusable error={opened.error} />
      ) : (
        <ErrorNotice error={opened?.error} />
      )}
      {opened?.match && (
        <section className="card">
          <MatchReview key={opened.key} match={opened.match} seat={null} />
        </section>
      )}
    </div>
  );
}
