import { type ReactNode, useState } from 'react';
import { Link, useSearchParams } from 'wouter';
import type { MemberList } from '../../../api/moderation.js';
import { LIMITS } from '../../../game/protocol/limits.js';
import { useText } from '../../i18n.js';
import { Dialog } from '../../ui/dialog.js';
import { useAnswer } from '../api.js';
import { formatTime, Heading, ListTable, Loaded, OlderLink } from '../parts.js';
import { FLAGS, MEMBER_DIALOGS } from './member-dialogs.js';
import { SearchForm } from './search-form.js';
import { moderationText } from './text.js';

type Act = keyof typeof MEMBER_DIALOGS;

function Row({
  member,
  onChange,
}: {
  member: MemberList['members'][number];
  onChange(): unknown;
}): ReactNode {
  const t = useText(moderationText);
  const [act, setAct] = useState<Act>();
  const Questions = act && MEMBER_DIALOGS[act];
  const reasons = [...new Set([member.silencedFor, member.suspendedFor, member.notice])].filter(Boolean);
  const close = (): void => {
    setAct(undefined);
    onChange();
  };
  return (
    <tr>
      <td>
        #{member.number}{' '}
        <b>
          <bdi>{member.name}</bdi>
        </b>
      </td>
      <td>{formatTime(member.since)}</td>
      <td className="prose">
        {FLAGS.filter((flag) => member[flag]).map((flag) => (
          <span key={flag} className="badge" data-tone={flag === 'organiser' ? 'good' : 'warn'}>
            {t(flag)}
          </span>
        ))}{' '}
        <bdi>{reasons.join(' · ')}</bdi>
      </td>
      <td>
        {(Object.keys(MEMBER_DIALOGS) as Act[]).map((name) => (
          <button key={name} type="button" className="button quiet compact" onClick={() => setAct(name)}>
            {t(name)}
          </button>
        ))}
        <Link className="button quiet compact" href={`/performance?member=${member.number}`}>
          {t('level')}
        </Link>
        {Questions && (
          <Dialog title={`${t(act)}: ${member.name}`} onClose={close}>
            <Questions member={member} onDone={close} />
          </Dialog>
        )}
      </td>
    </tr>
  );
}

export function MembersPage(): ReactNode {
  const t = useText(moderationText);
  const [query] = useSearchParams();
  const answer = useAnswer<MemberList>(`/members?${query}`);
  return (
    <>
      <Heading title={t('members')}>{t('membersLead')}</Heading>
      <p>
        <Link className="button" href="/invitations">
          {t('invitations')}
        </Link>
      </p>
      <SearchForm action={t('find')} label={t('search')} maxLength={LIMITS.nameLength} />
      <Loaded answer={answer}>
        {({ members, next }) => (
          <>
            <ListTable
              label={t('members')}
              headings={(['name', 'since', 'standing', 'actions'] as const).map((heading) => t(heading))}
            >
              {members.map((member) => (
                <Row key={member.number} member={member} onChange={() => answer.mutate()} />
              ))}
            </ListTable>
            <OlderLink next={next} />
          </>
        )}
      </Loaded>
    </>
  );
}
