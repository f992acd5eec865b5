import { type ReactNode, useState } from 'react';
import { useText } from '../i18n.js';
import { ShareLink } from '../online/invitation/share-link.js';
import { randomHex } from '../ui/random-hex.js';
import { ReasonForm } from '../ui/reason-form.js';
import { organiserText } from './organiser-text.js';
import { nameIn, type ViewProps } from './parts.js';
import { PlayerChoice } from './player-choice.js';
import { post } from './post.js';
import { tournamentText } from './text.js';

/** Makes a new link to the place of a guest who has lost theirs. */
export function HandBackForm({ view, guests }: ViewProps & { guests: readonly number[] }): ReactNode {
  const [t, named] = [useText(organiserText), useText(tournamentText)];
  const [entrant, setEntrant] = useState<number>();
  const [token] = useState(() => randomHex(24));
  const [handedTo, setHandedTo] = useState<number>();
  if (handedTo)
    return (
      <>
        <p>{t('handedBack', { name: nameIn(view, handedTo) })}</p>
        <ShareLink
          link={`${location.origin}/t/${view.id}#token=${token}`}
          message={named('invite', { name: view.terms.name })}
        />
      </>
    );
  const handBack = async (reason: string): Promise<void> => {
    if (!entrant) throw new Error(t('choosePlayer'));
    await post(view.id, 'places', { entrant, token, reason });
    setHandedTo(entrant);
  };
  return (
    <ReasonForm label={t('reason')} onSubmit={handBack}>
      <p className="muted">{t('handBackMeans')}</p>
      <PlayerChoice<number>
        view={view}
        label={named('player')}
        options={guests}
        value={entrant}
        onChange={setEntrant}
      />
    </ReasonForm>
  );
}
