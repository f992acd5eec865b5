import { Dices, Lock } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { callDraw } from '../../offline/index.js';
import { useText } from '../i18n.js';
import { CopyButton } from '../ui/copy-button.js';
import { ErrorNotice } from '../ui/notice.js';
import { useAction } from '../ui/use-action.js';
import { Hex } from './hex.js';
import { PanelTitle } from './panel-title.js';
import { changeMatch } from './saved-match.js';
import { SeedTextField, useSeedText, useTypedText } from './seed-text.js';
import { offlineText } from './text.js';

interface SealedPanelProps {
  readonly game: number;
  readonly fingerprint: string;
  readonly children: ReactNode;
}

/** Before the draw: the fingerprint is out, and the player may still add a text. */
export function SealedPanel({ game, fingerprint, children }: SealedPanelProps): ReactNode {
  const t = useText(offlineText);
  const { text: standingText } = useSeedText();
  const { typed } = useTypedText();
  const { error, run } = useAction();
  const text = typed?.text ?? standingText;
  const [startsOpen] = useState(text !== '');
  const isNew = text !== standingText && typed?.after === fingerprint;
  const draw = (event: FormEvent): void => {
    event.preventDefault();
    run(() =>
      changeMatch((match) => callDraw(match, text)).then(() => useTypedText.setState({ typed: null })),
    );
  };

  return (
    <form className="stack tight seed-panel" onSubmit={draw}>
      <PanelTitle icon={Lock}>{t('sealedTitle', { game })}</PanelTitle>
      <details className="deeper" open={startsOpen || standingText !== ''}>
        <summary>{t('makeSure')}</summary>
        <div className="stack tight">
          <Hex label={t('fingerprint')} value={fingerprint} />
          <div className="seed-copy">
            <p className="small muted">{t('sealed')}</p>
            <CopyButton text={fingerprint} className="button compact" />
          </div>
          <SeedTextField
            label={t('ownText')}
            value={text}
            onChange={(words) => useTypedText.setState({ typed: { text: words, after: fingerprint } })}
          />
          <p className="small muted">
            {t(text === '' ? 'noText' : isNew ? 'freshText' : 'knownText')} {t('onDevice')}
          </p>
        </div>
      </details>
      <ErrorNotice error={error} />
      <button type="submit" className="button primary">
        <Dices />
        {t('draw')}
      </button>
      {children}
    </form>
  );
}
