import type { ReactNode } from 'react';
import type { MatchState } from '../../../game/match/index.js';
import type { Seat } from '../../../game/rules/index.js';
import { useLanguage, useText } from '../../i18n.js';
import { pushText } from '../../push/text.js';
import { CopyButton } from '../../ui/copy-button.js';
import { matchLink } from '../links.js';
import { hasShareSheet, ShareButton } from './share-button.js';
import { invitationText } from './text.js';
import { usePresence } from './use-presence.js';

/** Says whether the friend who is away gets notifications. The message is offered either way, since one can be missed. */
export function CallFriend({ state, friend }: { state: MatchState; friend: Seat }): ReactNode {
  const t = useText(pushText);
  const { id } = state.terms;
  const isCallable = usePresence(id)?.callable.includes(friend);
  return (
    <>
      <p className="muted small">
        {isCallable !== undefined &&
          t(isCallable ? 'callable' : 'notCallable', { name: state[friend]?.name ?? '' })}
      </p>
      <ReadyMessage id={id} />
    </>
  );
}

/** A ready message for a friend who is not at the board. The link has no secret: their browser holds their seat. */
function ReadyMessage({ id }: { id: string }): ReactNode {
  const t = useText(invitationText);
  const [text, url] = [t('atTheBoard'), matchLink(id, {}, useLanguage())];
  return hasShareSheet() ? (
    <ShareButton text={text} url={url} label={t('sendMessage')} className="button" />
  ) : (
    <CopyButton text={`${text} ${url}`} label={t('copyMessage')} className="button" />
  );
}
