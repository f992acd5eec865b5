import { type ReactNode, useState } from 'react';
import { useLocationProperty } from 'wouter/use-browser-location';
import { type Me, memberNameSchema } from '../../api/accounts.js';
import { invitationRefusalText, tokenInLink } from '../../api/sign-up-invitations.js';
import { LIMITS } from '../../game/protocol/limits.js';
import { useText } from '../i18n.js';
import { usePreferences } from '../preferences.js';
import { adoptGuestsProgress } from '../progress/collect.js';
import { PageLinks } from '../site/page-links.js';
import { withReason } from '../ui/error-text.js';
import { Choice, TextField } from '../ui/fields.js';
import { ActionButton, Form } from '../ui/form.js';
import { sendJson } from '../ui/get-json.js';
import { PageHeading } from '../ui/page-heading.js';
import { useSite } from '../ui/site.js';
import { adoptHeldSeats } from './adoption.js';
import { HAS_PASSKEYS, signInWithPasskey } from './passkeys.js';
import { PasswordField } from './password-field.js';
import { setMe } from './session.js';
import { memberText } from './text.js';

const WAYS = {
  signIn: { route: 'POST /session', action: 'signIn' },
  signUp: { route: 'POST /members', action: 'createAccount' },
  recover: { route: 'POST /session/recovery', action: 'setPassword' },
} as const;
type Way = keyof typeof WAYS;

interface SignInProps {
  /** What the account is needed for, by somebody who is likely to have none yet. */
  readonly why?: string;
  onCodes(codes: string[]): void;
}

/** A link that is opened over its own page changes only the fragment. */
export function SignIn(props: SignInProps): ReactNode {
  const invitation = useLocationProperty(() => tokenInLink(location.hash) ?? '');
  return <SignInForm key={invitation} {...props} invitation={invitation} />;
}

function SignInForm({ why, onCodes, invitation }: SignInProps & { invitation: string }): ReactNode {
  const t = useText(memberText);
  const [way, setWay] = useState<Way>(why || invitation ? 'signUp' : 'signIn');
  const [name, setName] = useState(usePreferences.getState().name);
  const [password, setPassword] = useState('');
  const [code, setCode] = useState('');
  const [pasted, setPasted] = useState('');
  const asksForInvitation = useSite((site) => site.needsInvitation) && way === 'signUp' && !invitation;

  const submit = async (): Promise<void> => {
    if (way === 'signUp' && !memberNameSchema.safeParse(name).success) throw new Error(t('nameRules'));
    const { me, recoveryCodes } = await sendJson<{ me: Me; recoveryCodes?: string[] }>(WAYS[way].route, {
      name,
      password,
      code,
      invitation: invitation || (tokenInLink(pasted) ?? pasted.trim()),
    }).catch((error) => {
      throw withReason(error, invitationRefusalText);
    });
    if (recoveryCodes) onCodes(recoveryCodes);
    setMe(me);
    if (way === 'signUp') await Promise.all([adoptGuestsProgress(me.number), adoptHeldSeats(me.number)]);
  };

  return (
    <>
      <PageHeading title={t(way)} lead={why ?? t('why')} />
      <div className="card stack">
        <Choice
          label={t('whatToDo')}
          options={Object.keys(WAYS) as Way[]}
          value={way}
          labelOf={t}
          onChange={setWay}
        />
        <Form key={way} action={t(WAYS[way].action)} onSubmit={submit}>
          {asksForInvitation && (
            <>
              <p>{t('byInvitation')}</p>
              <TextField
                label={t('invitation')}
                required
                maxLength={500}
                autoComplete="off"
                value={pasted}
                onChange={setPasted}
              />
            </>
          )}
          <TextField
            label={t('name')}
            required
            maxLength={LIMITS.nameLength}
            autoComplete="username"
            value={name}
            onChange={setName}
          />
          {way === 'recover' && (
            <TextField label={t('code')} required autoComplete="off" value={code} onChange={setCode} />
          )}
          <PasswordField isNew={way !== 'signIn'} value={password} onChange={setPassword} />
          {way !== 'signIn' && <p className="muted small">{t(way === 'signUp' ? 'stays' : 'codeHint')}</p>}
          {way === 'signUp' && (
            <p className="row small">
              <PageLinks inNewTab />
            </p>
          )}
        </Form>
        {way === 'signIn' && HAS_PASSKEYS && (
          <ActionButton className="button" onClick={() => signInWithPasskey().then(setMe)}>
            {t('withPasskey')}
          </ActionButton>
        )}
      </div>
    </>
  );
}
