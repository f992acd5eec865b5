import { MessageSquare, MessageSquareOff, SendHorizontal } from 'lucide-react';
import { type ReactNode, type SubmitEvent, useEffect, useRef, useState } from 'react';
import type { MatchClient } from '../../client/match-client.js';
import type { MatchView } from '../../client/view.js';
import { LIMITS } from '../../protocol/index.js';
import { useText } from '../i18n.js';
import { setPreferences, usePreferences } from '../preferences.js';
import { namesOf } from '../table/wording.js';
import { IconButton } from '../ui/icon-button.js';
import { ErrorNotice } from '../ui/notice.js';
import { useAction } from '../ui/use-action.js';
import { onlineText } from './text.js';

export function Chat({ client, view }: { client: MatchClient; view: MatchView }): ReactNode {
  const t = useText(onlineText);
  const isMuted = usePreferences(({ muteChat }) => muteChat);
  const [draft, setDraft] = useState('');
  const { isPending, error, run } = useAction();
  const log = useRef<HTMLDivElement>(null);
  const names = namesOf(view.state);
  const lines = isMuted ? [] : view.notes.filter((note) => note.type === 'chat');
  useEffect(() => {
    if (lines.length > 0) log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [lines.length]);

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
      <div ref={log} role="log" aria-label={t('chat')} tabIndex={lines.length > 0 ? 0 : -1}>
        {[...lines.entries()].map(([number, { seat, text }]) => (
          <p key={number}>
            <b>
              <bdi>{names[seat]}</bdi>
            </b>{' '}
            <bdi>{text}</bdi>
          </p>
        ))}
      </div>
      <ErrorNotice error={error} />
      <form onSubmit={onSubmit}>
        <input
          className="input"
          aria-label={t('message')}
          placeholder={t(isMuted ? 'chatMuted' : 'message')}
          disabled={isMuted}
          maxLength={LIMITS.chatLength}
          enterKeyHint="send"
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
        />
        {!isMuted && <IconButton type="submit" icon={SendHorizontal} label={t('send')} />}
        <IconButton
          icon={isMuted ? MessageSquare : MessageSquareOff}
          label={t(isMuted ? 'unmute' : 'mute')}
          onClick={() => setPreferences({ muteChat: !isMuted })}
        />
      </form>
    </div>
  );
}
