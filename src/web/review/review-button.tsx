import { ChartLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { defineText, useText } from '../i18n.js';
import type { PlayedMatch } from '../progress/keep.js';
import { ActionButton } from '../ui/form.js';

const buttonText = defineText({ open: 'Review the match' }, { open: 'Разобрать матч' });

/** Goes to the review of a match that has ended, if it had a move. Nothing of the engine loads before that. */
export function ReviewButton(match: PlayedMatch): ReactNode {
  const t = useText(buttonText);
  const [, navigate] = useLocation();
  if (!match.events.some(({ type }) => type === 'played')) return null;
  const open = async (): Promise<void> => {
    const { passPlayed } = await import('../progress/keep.js');
    navigate(`/review/${passPlayed(match)}`);
  };
  return (
    <ActionButton className="button" onClick={open}>
      <ChartLine />
      {t('open')}
    </ActionButton>
  );
}
