import './members.css';
import { type ReactNode, useEffect, useState } from 'react';
import { Link } from 'wouter';
import type { Me } from '../../api/accounts.js';
import { useText } from '../i18n.js';
import { VisibilitySetting } from '../opponents/visibility-setting.js';
import { ActionButton } from '../ui/form.js';
import { sendJson } from '../ui/get-json.js';
import { Notice } from '../ui/notice.js';
import { OnlyIfSecure } from '../ui/only-if-secure.js';
import { PageHeading } from '../ui/page-heading.js';
import { AccountSettings } from './account-settings.js';
import { RecoveryCodes } from './recovery-codes.js';
import { askSession, profilePath, setMe, useMe } from './session.js';
import { SignIn } from './sign-in.js';
import { memberText } from './text.js';

function Overview({ me }: { me: Me }): ReactNode {
  const t = useText(memberText);
  const measures = { suspended: me.suspendedFor, silenced: me.silencedFor };
  const reasons = { ...measures, other: Object.values(measures).includes(me.notice) ? null : me.notice };
  return (
    <>
      <PageHeading title={me.name} lead={t('memberNumber', { number: String(me.number) })} />
      {Object.entries(reasons).map(
        ([state, reason]) =>
          reason && (
            <Notice key={state} tone={state === 'other' ? 'info' : 'warn'}>
              {t('adminSays', { state, reason })}
            </Notice>
          ),
      )}
      <div className="row">
        <Link className="button primary" href={profilePath(me.number)}>
          {t('profile')}
        </Link>
        <Link className="button" href="/challenges">
          {t('challenges')}
        </Link>
        <ActionButton className="button" onClick={() => sendJson('DELETE /session').then(() => setMe(null))}>
          {t('signOut')}
        </ActionButton>
      </div>
    </>
  );
}

export default function AccountPage(): ReactNode {
  const me = useMe();
  const [codes, setCodes] = useState<string[]>();
  useEffect(() => void askSession(), []);
  return (
    <div className="page narrow">
      <OnlyIfSecure>
        {codes ? (
          <RecoveryCodes codes={codes} onSaved={() => setCodes(undefined)} />
        ) : me ? (
          <>
            <Overview me={me} />
            <VisibilitySetting />
            <AccountSettings onCodes={setCodes} />
          </>
        ) : (
          <SignIn onCodes={setCodes} />
        )}
      </OnlyIfSecure>
    </div>
  );
}
