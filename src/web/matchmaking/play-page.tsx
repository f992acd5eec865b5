import { type ReactNode, useEffect, useState } from 'react';
import { Link, useSearchParams } from 'wouter';
import type { Wish } from '../../api/matchmaking.js';
import { VARIANTS } from '../../game/rules/index.js';
import { useMe } from '../accounts/session.js';
import { useText } from '../i18n.js';
import { NameField } from '../lobby/name-field.js';
import { OpenTables } from '../lobby/open-tables.js';
import { usePreferences } from '../preferences.js';
import { CallMe } from '../push/call-me.js';
import { ActionButton, Form } from '../ui/form.js';
import { ErrorNotice, Loading, Notice } from '../ui/notice.js';
import { PageHeading } from '../ui/page-heading.js';
import { Offer } from './offer.js';
import { beginSearch, guestToken, leaveQueue, useSearch } from './search.js';
import { matchmakingText } from './text.js';
import { usualWish, WishFields } from './wish-fields.js';

/** A link from the list of those who wait names their game. */
function wishIn(query: URLSearchParams): Wish | undefined {
  const variant = VARIANTS.find((known) => known === query.get('variant'));
  return variant && { variant, length: Number(query.get('length')), rated: query.get('rated') === 'true' };
}

export default function PlayPage(): ReactNode {
  const t = useText(matchmakingText);
  const me = useMe();
  const [query, setQuery] = useSearchParams();
  const { wish, found, isSeated, setback, error } = useSearch();
  const [chosen, setChosen] = useState(wish ?? usualWish(me !== null));
  // biome-ignore lint/correctness/useExhaustiveDependencies: a tap on a link starts the search, once
  useEffect(() => {
    if (!query.has('start')) return;
    const wished = wishIn(query) ?? chosen;
    setChosen(wished);
    if (usePreferences.getState().name.trim() && !found) beginSearch(wished);
    setQuery({}, { replace: true });
  }, [query]);
  const choose = (changed: Wish): void => {
    setChosen(changed);
    if (wish) beginSearch(changed);
  };

  return (
    <div className="page narrow">
      <PageHeading title={t('title')} lead={t('lead')} />
      <ErrorNotice error={error} />
      {setback && !found && <Notice>{t(setback.why, { name: setback.name ?? '' })}</Notice>}
      {found ? (
        <Offer found={found} isSeated={isSeated} />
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
                <ActionButton className="button" onClick={leaveQueue}>
                  {t('stop')}
                </ActionButton>
              </div>
              <CallMe when="opponent" token={guestToken()} />
            </>
          ) : (
            <Form action={t('search')} onSubmit={async () => beginSearch(chosen)}>
              {!me && <NameField />}
            </Form>
          )}
        </div>
      )}
      {!found && <OpenTables />}
      {me && (
        <p>
          <Link href="/challenges">{t('byName')}</Link>
        </p>
      )}
    </div>
  );
}
