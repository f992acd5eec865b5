import { Dices, Lock } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { callDraw } from '../../offline/index.js';
import { useText } from '../i18n.js';
import { CopyButton } from '../ui/copy-button.js';
import { ErrorNotice } from '../ui/notice.js';
import { useAction } from '../ui/use-action.js';
import { Hex } from './hex.js';
import { forgetLastMatch } from './next-match.js';
import { PanelTitle } from './panel-title.js';
import { changeMatch } from './saved-match.js';
import { SeedTextField, useSeedText } from './seed-text.js';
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
  const [typed, setTyped] = useState<string>();
  const { error, run } = useAction();
  const text = typed ?? standingText;
  const draw = (event: FormEvent): void => {
    event.preventDefault();
    run(() => changeMatch((match) => callDraw(match, text)).then(forgetLastMatch));
  };

  return (
    <form className="stack tight seed-panel" onSubmit={draw}>
      <PanelTitle icon={Lock}>{t('sealedTitle', { game })}</PanelTitle>
      <details className="deeper" open={standingText !== ''}>
        <summary>{t('makeSure')}</summary>
        <div className="stack tight">
          <Hex label={t('fingerprint')} value={fingerprint} />
          <div className="seed-copy">
            <p className="small muted">{t('sealed')}</p>
            <CopyButton text={fingerprint} className="button compact" />
          </div>
          <SeedTextField label={t('ownText')} value={text} onChange={setTyped} />
          <p className="small muted">
            {t(text === '' ? 'noText' : text === standingText ? 'knownText' : 'freshText')} {t('onDevice')}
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
