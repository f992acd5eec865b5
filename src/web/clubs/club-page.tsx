import { lazy, type ReactNode, useEffect } from 'react';
import { Link } from 'wouter';
import { type ClubView, isOver } from '../../api/clubs.js';
import { useMe } from '../accounts/session.js';
import { useText } from '../i18n.js';
import { useNews } from '../news/use-live.js';
import { forgetSecretsInAddress } from '../online/links.js';
import { NotFound } from '../ui/not-found.js';
import { ErrorNotice, Loading, Notice } from '../ui/notice.js';
import { PageHeading } from '../ui/page-heading.js';
import { Tabs } from '../ui/tabs.js';
import { About } from './about.js';
import { ask, useClubAnswer } from './api.js';
import { Events } from './events.js';
import { Invitation } from './invitation.js';
import { Members } from './members.js';
import { Season } from './season.js';
import { clubText } from './text.js';
import { useInvite } from './use-invite.js';

const NewEventPage = lazy(() => import('./new-event-page.js'));

const TABS = { events: Events, table: Season, members: Members, about: About };
type Tab = keyof typeof TABS;
const TAB_NAMES = Object.keys(TABS) as Tab[];

export function ClubPage({ id, part = 'events' }: { id: string; part?: string | undefined }): ReactNode {
  const [t, me, invite] = [useText(clubText), useMe(), useInvite()];
  const path = `/clubs/${encodeURIComponent(id)}`;
  const { data, error, mutate } = useClubAnswer<ClubView>(path, [`club:${id}`]);
  // A refusal outdates what was seen before. A lost connection does not.
  const club = error?.retryable === false ? undefined : data;
  const unfinished = club?.events.filter((event) => !isOver(event)) ?? [];
  useNews(
    unfinished.map((event) => `event:${event.id}`),
    () => mutate(),
  );
  const belongs = !!club?.role;
  useEffect(() => {
    if (belongs && invite) forgetSecretsInAddress();
  }, [belongs, invite]);

  const isWaiting = !club && !error;
  // Signing up reads the club again, and the invitation must outlast that: it is showing the recovery codes.
  if (invite && !belongs)
    return (
      <Invitation key={invite} id={id} invite={invite} isWaiting={isWaiting} onJoined={() => mutate()} />
    );
  if (isWaiting) return <Loading />;
  if (!club) return <NotFound error={error}>{!me && <Link href="/account">{t('signIn')}</Link>}</NotFound>;
  if (part === 'new') return <NewEventPage club={club} />;
  const tab = TAB_NAMES.find((name) => name === part);
  if (!tab) return <NotFound />;

  const Part = TABS[tab];
  const change = (route: string, body?: object): Promise<unknown> =>
    ask(route.replace(/ |$/, ` ${path}`), body).then(() => mutate());
  const facts = [t(club.isPublic ? 'public' : 'private'), t('memberCount', { count: club.memberCount })];
  return (
    <div className="page narrow club">
      <PageHeading title={club.name} lead={facts.join(' · ')} />
      <ErrorNotice error={error} />
      {club.suspendedFor !== null ? (
        <Notice tone="warn">{t('suspended', { reason: club.suspendedFor })}</Notice>
      ) : (
        belongs && !club.isActive && <Notice tone="warn">{t('dormant')}</Notice>
      )}
      <Tabs label={club.name}>
        {TAB_NAMES.map((name) => (
          <Link
            key={name}
            href={name === 'events' ? path : `${path}/${name}`}
            aria-current={name === tab ? 'page' : undefined}
          >
            {t(name)}
          </Link>
        ))}
      </Tabs>
      <Part club={club} change={change} />
    </div>
  );
}
