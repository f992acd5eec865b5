import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'wouter';
import { clubRefusalText } from '../../../api/club-refusals.js';
import { type AdminClubList, CLUB_LIMITS, type OrganiserLink } from '../../../api/clubs.js';
import { useText } from '../../i18n.js';
import { CopyButton } from '../../ui/copy-button.js';
import { DialogButton } from '../../ui/dialog.js';
import { withReason } from '../../ui/error-text.js';
import { TextField } from '../../ui/fields.js';
import { ActionButton } from '../../ui/form.js';
import { Notice } from '../../ui/notice.js';
import { ReasonForm } from '../../ui/reason-form.js';
import { ask, askJson, useAnswer } from '../api.js';
import { formatTime, Heading, ListTable, Loaded, OlderLink } from '../parts.js';
import { clubsText } from './clubs-text.js';
import { SearchForm } from './search-form.js';

const QUIET = 'button quiet compact';

function InviteOrganiser(): ReactNode {
  const t = useText(clubsText);
  const [made, setMade] = useState<OrganiserLink>();
  const invite = async (): Promise<void> => setMade(await askJson('/organiser-links', { body: {} }));
  return (
    <div className="stack tight">
      <div className="row">
        <ActionButton className="button" onClick={invite}>
          {t('invite')}
        </ActionButton>
        {made && <CopyButton text={made.link} />}
      </div>
      {made && (
        <Notice tone="good">
          {t('linkIs', { until: formatTime(made.until) })} <code>{made.link}</code>
        </Notice>
      )}
    </div>
  );
}

function Row({ club, onChange }: { club: AdminClubList['clubs'][number]; onChange(): unknown }): ReactNode {
  const t = useText(clubsText);
  const [owner, setOwner] = useState('');
  const isSuspended = club.suspendedFor !== null;
  const acts = [
    { name: isSuspended ? 'restore' : 'suspend', path: '', body: { suspended: !isSuspended } },
    { name: 'handOver', path: '', body: { owner: Number(owner) } },
    { name: 'delete', path: '/delete', body: {} },
  ] as const;
  const send = (path: string, body: object): Promise<unknown> =>
    ask(`/clubs/${club.id}${path}`, { body }).then(onChange, (error) => {
      throw withReason(error, clubRefusalText);
    });
  return (
    <tr>
      <td className="prose">
        <b>
          <bdi>{club.name}</bdi>
        </b>{' '}
        {club.isPublic && <span className="badge">{t('public')}</span>}
        {isSuspended && <Notice tone="warn">{t('suspendedFor', { reason: club.suspendedFor ?? '' })}</Notice>}
      </td>
      <td className="prose">{club.organisers.map(({ number, name }) => `#${number} ${name}`).join(', ')}</td>
      <td>{club.memberCount}</td>
      <td>
        <DialogButton label={t('read')} title={club.name} className={QUIET}>
          <p className="code-block">{[club.id, club.description, club.rules].filter(Boolean).join('\n\n')}</p>
        </DialogButton>
        {acts.map(({ name, path, body }) => (
          <DialogButton key={name} label={t(name)} title={`${t(name)}: ${club.name}`} className={QUIET}>
            {(close) => (
              <ReasonForm
                isDangerous={name === 'delete'}
                onSubmit={(reason) => send(path, { ...body, reason }).then(close)}
              >
                <p>{t(`${name}Means`)}</p>
                {name === 'handOver' && (
                  <TextField
                    label={t('owner')}
                    type="number"
                    min={1}
                    required
                    value={owner}
                    onChange={setOwner}
                  />
                )}
              </ReasonForm>
            )}
          </DialogButton>
        ))}
      </td>
    </tr>
  );
}

export function ClubsPage(): ReactNode {
  const t = useText(clubsText);
  const [query] = useSearchParams();
  const answer = useAnswer<AdminClubList>(`/clubs?${query}`);
  const headings = (['name', 'organisers', 'members', 'actions'] as const).map((heading) => t(heading));
  return (
    <>
      <Heading title={t('clubs')}>{t('lead')}</Heading>
      <InviteOrganiser />
      <SearchForm action={t('find')} label={t('search')} maxLength={CLUB_LIMITS.nameLength} />
      <Loaded answer={answer}>
        {({ clubs, next }) => (
          <>
            <ListTable label={t('clubs')} headings={headings}>
              {clubs.map((club) => (
                <Row key={club.id} club={club} onChange={() => answer.mutate()} />
              ))}
            </ListTable>
            <OlderLink next={next} />
          </>
        )}
      </Loaded>
    </>
  );
}
