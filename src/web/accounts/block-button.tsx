import type { ReactNode } from 'react';
import type { PublicMember } from '../../game/protocol/index.js';
import { useText } from '../i18n.js';
import { ActionButton } from '../ui/form.js';
import { sendJson } from '../ui/get-json.js';
import { useJson } from '../ui/use-json.js';
import { memberText } from './text.js';

export function BlockButton({ member }: { member: number }): ReactNode {
  const t = useText(memberText);
  const { data, mutate } = useJson<{ blocked: PublicMember[] }>('/me/blocks');
  const isBlocked = data?.blocked.some(({ number }) => number === member);
  return (
    <ActionButton
      className="button"
      onClick={() => sendJson(`${isBlocked ? 'DELETE' : 'POST'} /me/blocks/${member}`).then(() => mutate())}
    >
      {t(isBlocked ? 'unblock' : 'block')}
    </ActionButton>
  );
}
