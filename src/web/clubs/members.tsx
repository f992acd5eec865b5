import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Role } from '../../api/clubs.js';
import type { PublicMember } from '../../game/protocol/index.js';
import { useText } from '../i18n.js';
import { ShareLink } from '../online/invitation/share-link.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { DialogButton } from '../ui/dialog.js';
import { ActionButton } from '../ui/form.js';
import { type ClubProps, MemberLink, mayManage } from './parts.js';
import { clubText } from './text.js';

type Person = PublicMember & { readonly role: Role };

/** The roles that one in the first role can give to one in the second. */
const GIVES: Partial<Record<Role, Partial<Record<Role, readonly (Role | 'removed')[]>>>> = {
  owner: { member: ['organiser', 'owner', 'removed'], organiser: ['member', 'owner', 'removed'] },
  organiser: { member: ['removed'] },
};

function Row({ club, change, person }: ClubProps & { person: Person }): ReactNode {
  const t = useText(clubText);
  const { number, name, role } = person;
  const roles = club.role && mayManage(club) && GIVES[club.role]?.[role];
  return (
    <li className="row spread">
      <span>
        <MemberLink member={person} /> {role !== 'member' && <span className="badge">{t(role)}</span>}
      </span>
      {roles && (
        <DialogButton icon={Ellipsis} isBare label={t('actionsFor', { name })} title={name}>
          {(close) =>
            roles.map((next) => {
              const give = (): Promise<unknown> =>
                change(`POST /members/${number}`, { role: next }).then(close);
              return (
                <div key={next} className="stack tight">
                  {next === 'owner' ? (
                    <ConfirmButton
                      className="button compact"
                      label={t('make-owner')}
                      warning={t('means-owner')}
                      onConfirm={give}
                    />
                  ) : (
                    <ActionButton onClick={give}>{t(`make-${next}`)}</ActionButton>
                  )}
                  <p className="muted small">{t(`means-${next}`)}</p>
                </div>
              );
            })
          }
        </DialogButton>
      )}
    </li>
  );
}

export function Members(props: ClubProps): ReactNode {
  const { club, change } = props;
  const t = useText(clubText);
  const people: Person[] = [
    ...club.organisers,
    ...club.members.map((one) => ({ ...one, role: 'member' as const })),
  ];
  return (
    <>
      {club.invite && (
        <section className="card stack tight">
          <h2>{t('invitePeople')}</h2>
          <p className="muted">{t('inviteMeans')}</p>
          <ShareLink
            link={`${location.origin}/clubs/${club.id}#invite=${club.invite}`}
            message={t('inviteMessage', { name: club.name })}
          />
          <div className="row">
            <ConfirmButton
              className="button compact"
              label={t('replaceLink')}
              warning={t('replaceMeans')}
              onConfirm={() => change('POST /invitation')}
            />
          </div>
        </section>
      )}
      <ul className="club-rows">
        {people.map((person) => (
          <Row key={person.number} {...props} person={person} />
        ))}
      </ul>
      {!club.role && <p className="muted small">{t('membersHidden')}</p>}
      {mayManage(club) && club.removed.length > 0 && (
        <section className="stack tight">
          <h2>{t('removed')}</h2>
          <ul className="club-rows">
            {club.removed.map((member) => (
              <li key={member.number} className="row spread">
                <MemberLink member={member} />
                <ActionButton onClick={() => change(`DELETE /removed/${member.number}`)}>
                  {t('readmit')}
                </ActionButton>
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
