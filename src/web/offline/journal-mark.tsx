import type { ReactNode } from 'react';
import type { Reveal } from '../../offline/index.js';
import { useText } from '../i18n.js';
import { ProofMark } from '../ui/proof-mark.js';
import { Journals, type JournalsProps } from './journals.js';
import { PastMatchesButton } from './past-matches.js';
import { holds } from './roll-replay.js';
import { offlineText } from './text.js';

/** `reveal` and `fingerprint` are those of the game on the board. */
export function JournalMark(
  props: JournalsProps & { reveal: Reveal | undefined; fingerprint: string },
): ReactNode {
  const t = useText(offlineText);
  const { reveal, fingerprint } = props;
  const state = !reveal ? 'sealed' : holds({ reveal, fingerprint }) ? 'consistent' : 'failed';
  return (
    <ProofMark state={state} label={t(`mark-${state}`)} title={t('verify')}>
      <Journals {...props} />
      <PastMatchesButton />
    </ProofMark>
  );
}
