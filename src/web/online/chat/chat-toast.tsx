import { MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MatchView } from '../../../sdk/view.js';
import { Toast } from '../../ui/toast.js';
import { SpokenLine } from './chat.js';
import { linesOf, markSeen, useUnreadLines } from './unread.js';

/** The opponent's latest line, where the chat itself is out of sight, as it is on a phone. */
export function ChatToast({ view }: { view: MatchView }): ReactNode {
  const line = useUnreadLines(view).at(-1);
  if (!line) return null;
  return (
    <Toast
      icon={MessageSquare}
      tone="info"
      onClose={() => markSeen(view.state.terms.id, linesOf(view).length)}
    >
      <SpokenLine view={view} line={line} />
    </Toast>
  );
}
