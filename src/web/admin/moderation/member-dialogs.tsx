import { type ReactNode, useState } from 'react';
import type { Me } from '../../../api/accounts.js';
import { LIMITS } from '../../../game/protocol/limits.js';
import { VARIANTS, type Variant } from '../../../game/rules/index.js';
import { useText } from '../../i18n.js';
import { lobbyText } from '../../lobby/text.js';
import { Choice, TextField, Toggle } from '../../ui/fields.js';
import { Form } from '../../ui/form.js';
import { Notice } from '../../ui/notice.js';
import { uiText } from '../../ui/text.js';
import { ask, askJson } from '../api.js';
import { moderationText } from './admin-text.js';

export const FLAGS = ['silenced', 'suspended', 'organiser'] as const;

interface Props {
  readonly member: Me;
  onDone(): unknown;
}

function WithReason({
  act,
  children,
}: {
  act(reason: string): Promise<unknown>;
  children: ReactNode;
}): ReactNode {
  const t = useText(moderationText);
  const [reason, setReason] = useState('');
  return (
    <Form action={t('confirm')} onSubmit={() => act(reason)}>
      {children}
      <TextField
        label={t('reason')}
        required
        maxLength={LIMITS.reasonLength}
        value={reason}
        onChange={setReason}
      />
    </Form>
  );
}

function Change({ member, onDone }: Props): ReactNode {
  const t = useText(moderationText);
  const [change, setChange] = useState<Partial<Me>>({});
  const changed = { ...member, ...change };
  return (
    <WithReason
      act={(reason) => ask(`/members/${member.number}`, { body: { ...change, reason } }).then(onDone)}
    >
      <TextField
        label={t('name')}
        required
        maxLength={LIMITS.nameLength}
        value={changed.name}
        onChange={(name) => setChange({ ...change, name })}
      />
      <div>
        {FLAGS.map((flag) => (
          <Toggle
            key={flag}
            label={t(flag)}
            checked={changed[flag]}
            onChange={(isOn) => setChange({ ...change, [flag]: isOn })}
          />
        ))}
      </div>
    </WithReason>
  );
}

function Correct({ member, onDone }: Props): ReactNode {
  const [t, ui, lobby] = [useText(moderationText), useText(uiText), useText(lobbyText)];
  const [variant, setVariant] = useState<Variant>('backgammon');
  const [points, setPoints] = useState('');
  const correction = { member: member.number, variant, points: Number(points) };
  return (
    <WithReason
      act={(reason) => ask('/ratings/corrections', { body: { ...correction, reason } }).then(onDone)}
    >
      <p>{t('correctMeans')}</p>
      <Choice
        label={lobby('variant')}
        options={VARIANTS}
        value={variant}
        labelOf={ui}
        onChange={setVariant}
      />
      <TextField label={t('points')} type="number" required value={points} onChange={setPoints} />
    </WithReason>
  );
}

function Reset({ member }: Props): ReactNode {
  const t = useText(moderationText);
  const [made, setMade] = useState<{ recoveryCodes: string[] }>();
  if (made)
    return (
      <Notice tone="good">
        {t('codeIs')} <code>{made.recoveryCodes[0]}</code>
      </Notice>
    );
  return (
    <WithReason
      act={async (reason) => setMade(await askJson(`/members/${member.number}/reset`, { body: { reason } }))}
    >
      <p>{t('resetMeans')}</p>
    </WithReason>
  );
}

export const MEMBER_DIALOGS = { change: Change, correct: Correct, reset: Reset };
