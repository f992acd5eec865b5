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
import { SeedTextField, useSeedText } from './seed-text.js';
import { offlineText } from './text.js';

/** Before the draw: the fingerprint is out, and the player may still add a text. */
export function SealedPanel({ fingerprint }: { fingerprint: string }): ReactNode {
  const t = useText(offlineText);
  const { text: standingText } = useSeedText();
  const [typed, setTyped] = useState<string>();
  const { error, run } = useAction();
  const text = typed ?? standingText;
  const draw = (event: FormEvent): void => {
    event.preventDefault();
    run(() => changeMatch((match) => callDraw(match, text)));
  };

  return (
    <form className="stack seed-panel" onSubmit={draw}>
      <PanelTitle icon={Lock}>{t('sealedTitle')}</PanelTitle>
      <div className="stack tight">
        <Hex label={t('fingerprint')} value={fingerprint} />
        <div className="seed-copy">
          <p className="small muted">{t('sealed')}</p>
          <CopyButton text={fingerprint} className="button compact" />
        </div>
      </div>
      <div className="stack tight">
        <SeedTextField label={t('ownText')} value={text} onChange={setTyped} />
        <p className="small muted">
          {t(text === '' ? 'noText' : text === standingText ? 'knownText' : 'freshText')} {t('onDevice')}
        </p>
      </div>
      <ErrorNotice error={error} />
      <button type="submit" className="button primary">
        <Dices />
        {t('draw')}
      </button>
    </form>
  );
}
