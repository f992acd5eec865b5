import { type ReactNode, useState } from 'react';
import { Link, useLocation, useSearchParams } from 'wouter';
import type { Challenge, ChallengeTerms, Paired } from '../../api/matchmaking.js';
import type { PublicMember } from '../../game/protocol/index.js';
import { LIMITS } from '../../game/protocol/limits.js';
import { rulesOf } from '../../game/rules/index.js';
import { acceptChallenge, challenge as sendChallenge } from '../../sdk/matchmaking.js';
import { useMe } from '../accounts/session.js';
import { useText } from '../i18n.js';
import { useLiveJson } from '../news/use-live.js';
import { MatchTerms } from '../online/invitation/match-terms.js';
import { SERVER } from '../online/links.js';
import { CallMe } from '../push/call-me.js';
import { Stakes } from '../ratings/stakes.js';
import { useAlert } from '../table/use-alert.js';
import { Dialog } from '../ui/dialog.js';
import { TextField } from '../ui/fields.js';
import { ActionButton, Form } from '../ui/form.js';
import { getJson, sendJson } from '../ui/get-json.js';
import { ErrorNotice } from '../ui/notice.js';
import { PageHeading } from '../ui/page-heading.js';
import { matchmakingText } from './text.js';
import { usualWish, WishFields } from './wish-fields.js';

function waitingPath({ pairing, token }: Paired): string {
  return `/p/${pairing}#token=${token}`;
}

function Terms({
  own,
  other,
  bot,
  terms,
}: {
  own: number;
  other: PublicMember;
  bot: boolean;
  terms: ChallengeTerms;
}): ReactNode {
  return (
    <>
      <MatchTerms
        opponent={{ name: other.name, bot, member: other.number }}
        terms={{ ...terms, cube: terms.cube ?? rulesOf(terms.variant).cubeByDefault }}
      />
      {terms.rated && <Stakes own={own} opponent={other.number} terms={terms} />}
    </>
  );
}

function Open({
  own,
  challenge,
  onChange,
}: {
  own: number;
  challenge: Challenge;
  onChange(): unknown;
}): ReactNode {
  const t = useText(matchmakingText);
  const [, navigate] = useLocation();
  const { id, from, to, bot, found } = challenge;
  const isOwn = from.number === own;
  const accept = async (): Promise<void> => {
    const accepted = await acceptChallenge({ server: SERVER }, id);
    if (accepted.found) navigate(waitingPath(accepted.found));
  };
  useAlert(found ? t('toTable') : undefined);
  return (
    <section className="card inlaid stack">
      <Terms own={own} other={isOwn ? to : from} bot={bot && !isOwn} terms={challenge} />
      <div className="row">
        {found ? (
          <Link className="button primary" href={waitingPath(found)}>
            {t('toTable')}
          </Link>
        ) : isOwn ? (
          <span className="muted">{t('waitsFor')}</span>
        ) : (
          <ActionButton className="button primary" onClick={accept}>
            {t('accept')}
          </ActionButton>
        )}
        <ActionButton className="button" onClick={() => sendJson(`DELETE /challenges/${id}`).then(onChange)}>
          {t(isOwn ? 'takeBack' : 'decline')}
        </ActionButton>
      </div>
    </section>
  );
}

function NewChallenge({ own, onSent }: { own: number; onSent(): unknown }): ReactNode {
  const t = useText(matchmakingText);
  const [query] = useSearchParams();
  const [name, setName] = useState(query.get('name') ?? '');
  const [wish, setWish] = useState(usualWish(true));
  const [other, setOther] = useState<PublicMember>();
  const send = async (member: number): Promise<void> => {
    await sendChallenge({ server: SERVER }, { ...wish, member });
    setOther(undefined);
    onSent();
  };
  return (
    <section className="card stack">
      <h2>{t('byName')}</h2>
      <Form
        action={t('seeStakes')}
        onSubmit={async () => setOther(await getJson(`/members?${new URLSearchParams({ name })}`))}
      >
        <TextField label={t('whom')} required maxLength={LIMITS.nameLength} value={name} onChange={setName} />
        <WishFields wish={wish} onChange={setWish} />
      </Form>
      {other && (
        <Dialog title={t('byName')} onClose={() => setOther(undefined)}>
          <Form action={t('send')} onSubmit={() => send(other.number)}>
            <Terms own={own} other={other} bot={false} terms={{ ...wish, clock: 'standard' }} />
          </Form>
        </Dialog>
      )}
    </section>
  );
}

export default function ChallengesPage(): ReactNode {
  const t = useText(matchmakingText);
  const me = useMe();
  const { data, error, mutate } = useLiveJson<{ challenges: Challenge[] }>(
    me !== null && '/challenges',
    'me',
  );
  return (
    <div className="page narrow">
      <PageHeading title={t('challenges')} lead={t('challengesLead')} />
      <ErrorNotice error={error} />
      {me &&
        data?.challenges.map((challenge) => (
          <Open key={challenge.id} own={me.number} challenge={challenge} onChange={() => mutate()} />
        ))}
      {me && <CallMe when="challenge" />}
      {me ? (
        <NewChallenge own={me.number} onSent={() => mutate()} />
      ) : (
        <Link href="/account">{t('signIn')}</Link>
      )}
    </div>
  );
}
