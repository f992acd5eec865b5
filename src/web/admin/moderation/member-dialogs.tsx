import { type ReactNode, useState } from 'react';
import type { Me } from '../../../api/accounts.js';
import { LIMITS } from '../../../game/protocol/limits.js';
import type { Variant } from '../../../game/rules/index.js';
import { useText } from '../../i18n.js';
import { TextField, Toggle } from '../../ui/fields.js';
import { Notice } from '../../ui/notice.js';
import { ReasonForm } from '../../ui/reason-form.js';
import { VariantChoice } from '../../ui/variant-choice.js';
import { ask, askJson } from '../api.js';
import { moderationText } from './text.js';

export const FLAGS = ['silenced', 'suspended', 'organiser'] as const;

interface Props {
  readonly member: Me;
  onDone(): unknown;
}

function Change({ member, onDone }: Props): ReactNode {
  const t = useText(moderationText);
  const [change, setChange] = useState<Partial<Me>>({});
  const changed = { ...member, ...change };
  return (
    <ReasonForm
      onSubmit={(reason) => ask(`/members/${member.number}`, { body: { ...change, reason } }).then(onDone)}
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
    </ReasonForm>
  );
}

function Correct({ member, onDone }: Props): ReactNode {
  const t = useText(moderationText);
  const [variant, setVariant] = useState<Variant>('backgammon');
  const [points, setPoints] = useState('');
  const correction = { member: member.number, variant, points: Number(points) };
  return (
    <ReasonForm
      onSubmit={(reason) => ask('/ratings/corrections', { body: { ...correction, reason } }).then(onDone)}
    >
      <p>{t('correctMeans')}</p>
      <VariantChoice value={variant} onChange={setVariant} />
      <TextField label={t('points')} type="number" required value={points} onChange={setPoints} />
    </ReasonForm>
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
    <ReasonForm
      onSubmit={async (reason) =>
        setMade(await askJson(`/members/${member.number}/reset`, { body: { reason } }))
      }
    >
      <p>{t('resetMeans')}</p>
    </ReasonForm>
  );
}

export const MEMBER_DIALOGS = { change: Change, correct: Correct, reset: Reset };
