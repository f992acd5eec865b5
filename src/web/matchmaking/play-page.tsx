import { type ReactNode, useEffect, useState } from 'react';
import useSWR from 'swr';
import { Link, useSearchParams } from 'wouter';
import type { Paired } from '../../api/matchmaking.js';
import { opponentOf } from '../../game/rules/index.js';
import { getAppointment } from '../../sdk/host.js';
import { useMe } from '../accounts/session.js';
import { useText } from '../i18n.js';
import { NameField } from '../lobby/name-field.js';
import { MatchTerms } from '../online/invitation/match-terms.js';
import { SERVER } from '../online/links.js';
import { usePreferences } from '../preferences.js';
import { Stakes } from '../ratings/stakes.js';
import { useAlert } from '../table/use-alert.js';
import { ActionButton, Form } from '../ui/form.js';
import { ErrorNotice, Loading } from '../ui/notice.js';
import { PageHeading } from '../ui/page-heading.js';
import { endSearch, leavePool, useSearch, type Wish, waitingPath } from './search.js';
import { matchmakingText } from './text.js';
import { usualWish, WishFields } from './wish-fields.js';

function Offer({ found }: { found: Paired }): ReactNode {
  const t = useText(matchmakingText);
  const { data: offer, error } = useSWR(found.pairing, () => getAppointment({ server: SERVER, ...found }));
  useAlert(t('found'));
  if (!offer) return error ? <ErrorNotice error={error} /> : <Loading />;
  const [own, opponent] = [offer[offer.seat], offer[opponentOf(offer.seat)]];
  return (
    <section className="card inlaid stack">
      <h2>{t('found')}</h2>
      <MatchTerms opponent={opponent} terms={offer} />
      {offer.rated && own.member && opponent.member && (
        <Stakes own={own.member} opponent={opponent.member} terms={offer} />
      )}
      <div className="row">
        <Link href={waitingPath(found)} className="button primary" onClick={endSearch}>
          {t('sitDown')}
        </Link>
        <ActionButton className="button" onClick={leavePool}>
          {t('decline')}
        </ActionButton>
      </div>
    </section>
  );
}

export default function PlayPage(): ReactNode {
  const t = useText(matchmakingText);
  const me = useMe();
  const [query, setQuery] = useSearchParams();
  const { wish, found, error } = useSearch();
  const [chosen, setChosen] = useState(wish ?? usualWish(me !== null));
  const seek = async (wished: Wish): Promise<void> =>
    void useSearch.setState({ wish: wished, error: undefined });
  // biome-ignore lint/correctness/useExhaustiveDependencies: a tap on the first screen starts the search, once
  useEffect(() => {
    if (query.has('start') && usePreferences.getState().name.trim()) void seek(chosen);
    setQuery({}, { replace: true });
  }, []);
  const choose = (changed: Wish): void => {
    setChosen(changed);
    if (wish) void seek(changed);
  };

  return (
    <div className="page narrow">
      <PageHeading title={t('playNow')} lead={t('lead')} />
      <ErrorNotice error={error} />
      {found ? (
        <Offer found={found} />
      ) : (
        <div className="card stack">
          <WishFields wish={chosen} onChange={choose} />
          {wish ? (
            <>
              <Loading>{t('searching')}</Loading>
              <div className="row">
                <Link href="/offline?start" className="button primary">
                  {t('computer')}
                </Link>
                <ActionButton className="button" onClick={leavePool}>
                  {t('stop')}
                </ActionButton>
              </div>
            </>
          ) : (
            <Form action={t('search')} onSubmit={() => seek(chosen)}>
              {!me && <NameField />}
            </Form>
          )}
        </div>
      )}
      {me && (
        <p>
          <Link href="/challenges">{t('byName')}</Link>
        </p>
      )}
    </div>
  );
}
