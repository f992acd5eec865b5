import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useMe } from '../accounts/session.js';
import { useText } from '../i18n.js';
import { NameField } from '../lobby/name-field.js';
import { setPreferences, usePreferences } from '../preferences.js';
import { Form } from '../ui/form.js';
import { badgeOf } from './attend.js';
import type { ViewProps } from './parts.js';
import { post } from './post.js';
import { tournamentText } from './text.js';

export function EntryForm({
  view: { id, terms, entrants },
  onEntered,
}: ViewProps & { onEntered(): unknown }): ReactNode {
  const [t, me] = [useText(tournamentText), useMe()];
  if (terms.rated && !me) return <Link href="/account">{t('signInToEnter')}</Link>;
  const waiting = entrants.filter(({ hasEntered, isOut }) => !hasEntered && !isOut);
  const expected = me ? [] : waiting.filter(({ member }) => !member);
  const enter = (): Promise<unknown> =>
    post(id, 'entries', { name: usePreferences.getState().name, token: badgeOf(id).token }).then(onEntered);
  return (
    <Form action={t('enter')} onSubmit={enter}>
      {expected.length > 0 && (
        <div className="stack tight">
          <p>{t('pickName')}</p>
          <div className="row">
            {expected.map(({ number, name }) => (
              <button
                key={number}
                type="button"
                className="button compact"
                onClick={() => setPreferences({ name })}
              >
                {name}
              </button>
            ))}
          </div>
        </div>
      )}
      {me && waiting.some(({ member }) => member === me.number) && <p>{t('placeKept')}</p>}
      <NameField />
      {!me && waiting.some(({ member }) => member) && <Link href="/account">{t('signInForPlace')}</Link>}
      {!me && entrants.some(({ hasEntered }) => hasEntered) && (
        <p className="muted small">{t('enteredElsewhere')}</p>
      )}
      {terms.rated && <p className="muted small">{t('ratedMeans')}</p>}
    </Form>
  );
}
