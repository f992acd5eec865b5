import Bowser from 'bowser';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { Account, Dated } from '../../api/accounts.js';
import type { PublicMember } from '../../game/protocol/index.js';
import { useText } from '../i18n.js';
import { useOwner } from '../progress/owner.js';
import { forgetMember } from '../progress/store.js';
import { CopyButton } from '../ui/copy-button.js';
import { ActionButton } from '../ui/form.js';
import { getJson, sendJson } from '../ui/get-json.js';
import { ErrorNotice, Loading, Notice } from '../ui/notice.js';
import { saveFile } from '../ui/save-file.js';
import { useDates } from '../ui/use-dates.js';
import { useJson } from '../ui/use-json.js';
import { ConfirmedAction } from './confirmed-action.js';
import { addPasskey, HAS_PASSKEYS } from './passkeys.js';
import { profilePath, setMe } from './session.js';
import { memberText } from './text.js';

function browserOf(userAgent: string): string {
  const { browser, os } = Bowser.parse(userAgent || '?');
  return [browser.name, os.name].filter(Boolean).join(', ') || userAgent;
}

async function deleteAccount(password: string): Promise<void> {
  const member = useOwner.getState();
  await sendJson('POST /me/deletion', { password });
  setMe(null);
  await forgetMember(member, 'all');
}

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="card stack tight account-section">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

function Line({ item, children }: { item: Dated; children: ReactNode }): ReactNode {
  const { moment } = useDates();
  return (
    <div className="row spread">
      <span>
        <bdi>{item.label}</bdi> <span className="muted small">{moment(Date.parse(item.createdAt))}</span>
      </span>
      {children}
    </div>
  );
}

function Blocks(): ReactNode {
  const t = useText(memberText);
  const { data, mutate } = useJson<{ blocked: PublicMember[] }>('/me/blocks');
  if (!data?.blocked.length) return null;
  return (
    <Section title={t('blocked')}>
      {data.blocked.map(({ number, name }) => (
        <div key={number} className="row spread">
          <Link href={profilePath(number)}>{name}</Link>
          <ActionButton onClick={() => sendJson(`DELETE /me/blocks/${number}`).then(() => mutate())}>
            {t('unblock')}
          </ActionButton>
        </div>
      ))}
    </Section>
  );
}

export function AccountSettings({ onCodes }: { onCodes(codes: string[]): void }): ReactNode {
  const t = useText(memberText);
  const { data: account, error, mutate } = useJson<Account>('/me/account');
  const [token, setToken] = useState<string>();
  if (!account) return error ? <ErrorNotice error={error} /> : <Loading />;

  async function change<Answer>(route: string, body?: object): Promise<Answer> {
    const answer = await sendJson<Answer>(route, body);
    await mutate();
    return answer;
  }
  const removable = (kind: 'passkeys' | 'tokens'): ReactNode =>
    account[kind].map((item) => (
      <Line key={item.id} item={item}>
        <ActionButton onClick={() => change(`DELETE /me/${kind}/${item.id}`)}>{t('remove')}</ActionButton>
      </Line>
    ));

  return (
    <>
      <Section title={t('sessions')}>
        {account.sessions.map(({ isThis, address, ...item }) => (
          <Line
            key={item.id}
            item={{ ...item, label: [browserOf(item.label), address].filter(Boolean).join(' · ') }}
          >
            {isThis ? (
              <span className="badge" data-tone="good">
                {t('thisBrowser')}
              </span>
            ) : (
              <ActionButton onClick={() => change(`DELETE /me/sessions/${item.id}`)}>{t('end')}</ActionButton>
            )}
          </Line>
        ))}
      </Section>
      {(HAS_PASSKEYS || account.passkeys.length > 0) && (
        <Section title={t('passkeys')}>
          {removable('passkeys')}
          {HAS_PASSKEYS && (
            <ConfirmedAction
              title={t('addPasskey')}
              asks="label"
              act={(password, label) => addPasskey(password, label).then(() => mutate())}
            />
          )}
        </Section>
      )}
      <Blocks />
      <Section title={t('tokens')}>
        <p className="muted small">{t('tokensHint')}</p>
        {removable('tokens')}
        {token && (
          <Notice tone="warn">
            <p>
              {t('tokenOnce')} <code>{token}</code>
            </p>
            <CopyButton text={token} className="button compact" />
          </Notice>
        )}
        <ConfirmedAction
          title={t('addToken')}
          asks="label"
          act={async (password, label) =>
            setToken((await change<{ token: string }>('POST /me/tokens', { password, label })).token)
          }
        />
      </Section>
      <Section title={t('security')}>
        <div className="row">
          <ConfirmedAction
            title={t('changePassword')}
            asks="newPassword"
            act={(password, newPassword) => change('POST /me/password', { password, newPassword })}
          />
          <ConfirmedAction
            title={t('renewCodes', { count: account.recoveryCodesLeft })}
            act={async (password) =>
              onCodes(
                (await change<{ recoveryCodes: string[] }>('POST /me/recovery-codes', { password }))
                  .recoveryCodes,
              )
            }
          />
          <ActionButton
            onClick={async () =>
              saveFile('fairgammon-member.json', JSON.stringify(await getJson('/me/data'), null, 1))
            }
          >
            {t('download')}
          </ActionButton>
          <ConfirmedAction
            title={t('deleteAccount')}
            warning={`${t('stays')} ${t('deleteMeans')}`}
            act={deleteAccount}
          />
        </div>
      </Section>
    </>
  );
}
