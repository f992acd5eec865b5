import './chat.css';
import { MessageSquare, MessageSquareOff, SendHorizontal } from 'lucide-react';
import { lazy, type ReactNode, type SubmitEvent, useId, useLayoutEffect, useRef, useState } from 'react';
import { LIMITS } from '../../../game/protocol/index.js';
import type { MatchClient } from '../../../sdk/match-client.js';
import type { MatchView } from '../../../sdk/view.js';
import { useText } from '../../i18n.js';
import { setPreferences, usePreferences } from '../../preferences.js';
import { IconButton } from '../../ui/icon-button.js';
import { ErrorNotice } from '../../ui/notice.js';
import { OptionalPart } from '../../ui/optional-part.js';
import { useAction } from '../../ui/use-action.js';
import { useInSight } from '../../ui/use-in-sight.js';
import { chatText } from './text.js';
import { type ChatLine, linesOf, markSeen } from './unread.js';

const OpponentTools = lazy(() => import('./opponent-tools.js'));

export function SpokenLine({ view, line }: { view: MatchView; line: ChatLine }): ReactNode {
  return (
    <p className="spoken-line">
      <b>
        <bdi>{view.state[line.seat]?.name}</bdi>
      </b>{' '}
      <bdi>{line.text || '…'}</bdi>
    </p>
  );
}

function ChatLog({ view, lines }: { view: MatchView; lines: readonly ChatLine[] }): ReactNode {
  const t = useText(chatText);
  const log = useRef<HTMLDivElement>(null);
  const isInSight = useInSight(log);
  const { terms } = view.state;
  // Before the page is painted, so that a line in plain sight is never shown as unread.
  useLayoutEffect(() => {
    if (lines.length === 0) return;
    log.current?.scrollTo({ top: log.current.scrollHeight });
    if (isInSight) markSeen(terms.id, lines.length);
  }, [terms.id, lines.length, isInSight]);

  return (
    <div ref={log} role="log" aria-label={t('chat')} tabIndex={lines.length > 0 ? 0 : -1}>
      {[...lines.entries()].map(([number, line]) => (
        <SpokenLine key={number} view={view} line={line} />
      ))}
    </div>
  );
}

/** For a match whose chat is open to those who watch. */
export function SpectatorChat({ view }: { view: MatchView }): ReactNode {
  const t = useText(chatText);
  return (
    <div className="chat">
      <ChatLog view={view} lines={linesOf(view)} />
      <p className="chat-readers">{t('openToYou')}</p>
    </div>
  );
}

export function Chat({
  client,
  view,
  token,
  isPrivate,
}: {
  client: MatchClient;
  view: MatchView;
  token: string;
  isPrivate: boolean;
}): ReactNode {
  const t = useText(chatText);
  const isMuted = usePreferences(({ muteChat }) => muteChat);
  const [draft, setDraft] = useState('');
  const { isPending, error, run } = useAction();
  const readersId = useId();
  const isClosed = view.state.abortReason !== null;

  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    if (isPending || draft.trim() === '') return;
    run(async () => {
      await client.chat(draft.replaceAll('\t', ' '));
      setDraft((typed) => (typed === draft ? '' : typed));
    });
  };

  return (
    <div className="chat">
      <ChatLog view={view} lines={isMuted ? [] : linesOf(view)} />
      <ErrorNotice error={error} />
      <form onSubmit={onSubmit}>
        <input
          className="input"
          aria-label={t('message')}
          placeholder={t(isClosed ? 'closed' : isMuted ? 'muted' : 'message')}
          aria-describedby={readersId}
          disabled={isMuted || isClosed}
          maxLength={LIMITS.chatLength}
          enterKeyHint="send"
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
        />
        {!isMuted && !isClosed && <IconButton type="submit" icon={SendHorizontal} label={t('send')} />}
        <IconButton
          icon={isMuted ? MessageSquare : MessageSquareOff}
          label={t(isMuted ? 'unmute' : 'mute')}
          onClick={() => setPreferences({ muteChat: !isMuted })}
        />
        <OptionalPart>
          <OpponentTools view={view} token={token} />
        </OptionalPart>
      </form>
      <p id={readersId} className="chat-readers">
        {t(isPrivate ? 'readByPlayers' : 'readByAll')}
      </p>
    </div>
  );
}
