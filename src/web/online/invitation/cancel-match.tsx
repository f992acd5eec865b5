import type { ReactNode } from 'react';
import type { MatchClient } from '../../../sdk/match-client.js';
import { useText } from '../../i18n.js';
import { ConfirmButton } from '../../ui/confirm-button.js';
import { invitationText } from './text.js';

/** It asks first, since it stands where the button that led here stood. */
export function CancelMatch({ client }: { client: MatchClient }): ReactNode {
  const t = useText(invitationText);
  return (
    <ConfirmButton
      className="button quiet compact"
      label={t('cancelMatch')}
      action={t('callOff')}
      warning={t('cancelMeans')}
      onConfirm={() => client.resignMatch()}
    />
  );
}
