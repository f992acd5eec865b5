import { type ReactNode, useState } from 'react';
import { Link, useSearchParams } from 'wouter';
import {
  INVITATION_LIMITS,
  type Invitation,
  type InvitationList,
  type MadeInvitation,
} from '../../../api/sign-up-invitations.js';
import { useText } from '../../i18n.js';
import { CopyButton } from '../../ui/copy-button.js';
import { TextField } from '../../ui/fields.js';
import { ActionButton, Form } from '../../ui/form.js';
import { Notice } from '../../ui/notice.js';
import { ask, askJson, useAnswer } from '../api.js';
import { formatTime, Heading, ListTable, Loaded, OlderLink } from '../parts.js';
import { invitationsText } from './invitations-text.js';

const HEADINGS = ['number', 'for', 'state', 'until', 'actions'] as const;

function Invite({ onMade }: { onMade(): unknown }): ReactNode {
  const t = useText(invitationsText);
  const [note, setNote] = useState('');
  const [days, setDays] = useState(String(INVITATION_LIMITS.usualDays));
  const [made, setMade] = useState<MadeInvitation>();
  const make = async (): Promise<void> => {
    setMade(await askJson('/invitations', { body: { note: note.trim() || undefined, days: Number(days) } }));
    setNote('');
    onMade();
  };
  return (
    <div className="halves">
      <Form action={t('make')} onSubmit={make}>
        <TextField
          label={t('note')}
          maxLength={INVITATION_LIMITS.noteLength}
          value={note}
          onChange={setNote}
        />
        <TextField
          label={t('days')}
          type="number"
          required
          min={1}
          max={INVITATION_LIMITS.mostDays}
          value={days}
          onChange={setDays}
        />
      </Form>
      <div className="stack tight">
        {made && (
          <>
            <Notice tone="good">
              {t('linkIs', { until: formatTime(made.until) })} <code>{made.link}</code>
            </Notice>
            <CopyButton text={made.link} />
          </>
        )}
      </div>
    </div>
  );
}

function Row({
  id,
  note,
  organiser,
  state,
  until,
  member,
  onChange,
}: Invitation & { onChange(): unknown }): ReactNode {
  const t = useText(invitationsText);
  return (
    <tr>
      <td>{id}</td>
      <td className="prose">{organiser ? t('organiser') : note}</td>
      <td>
        <span className="badge" data-tone={state === 'open' ? 'good' : 'info'}>
          {t(state)}
        </span>{' '}
        {member && <Link href={`/members?q=%23${member.number}`}>{member.name}</Link>}
      </td>
      <td>{formatTime(until)}</td>
      <td>
        {state === 'open' && (
          <ActionButton onClick={() => ask(`/invitations/${id}/withdraw`, { body: {} }).then(onChange)}>
            {t('withdraw')}
          </ActionButton>
        )}
      </td>
    </tr>
  );
}

export function InvitationsPage(): ReactNode {
  const t = useText(invitationsText);
  const [query] = useSearchParams();
  const answer = useAnswer<InvitationList>(`/invitations?${query}`);
  const reload = (): unknown => answer.mutate();
  return (
    <>
      <Heading title={t('title')}>{t('lead')}</Heading>
      {answer.data?.isRequired ? (
        <Invite onMade={reload} />
      ) : (
        answer.data && <Notice>{t('notRequired')}</Notice>
      )}
      <Loaded answer={answer}>
        {({ invitations, next }) =>
          invitations.length > 0 && (
            <>
              <ListTable label={t('title')} headings={HEADINGS.map((heading) => t(heading))}>
                {invitations.map((invitation) => (
                  <Row key={invitation.id} {...invitation} onChange={reload} />
                ))}
              </ListTable>
              <OlderLink next={next} />
            </>
          )
        }
      </Loaded>
    </>
  );
}
