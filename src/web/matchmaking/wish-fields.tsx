import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Wish } from '../../api/matchmaking.js';
import { useMe } from '../accounts/session.js';
import { useText } from '../i18n.js';
import { useMatchOptions } from '../lobby/match-options.js';
import { lobbyText } from '../lobby/text.js';
import { Choice, Toggle } from '../ui/fields.js';
import { useSite } from '../ui/site.js';
import { VariantChoice } from '../ui/variant-choice.js';
import { matchmakingText } from './text.js';

/** Few, so that those who wait are not spread thin. */
const LENGTHS = [1, 3, 5, 7, 11];

export function usualWish(rated: boolean): Wish {
  const { variant, length } = useMatchOptions.getState();
  return { variant, length: LENGTHS.findLast((offered) => offered <= length) ?? 1, rated };
}

export function WishFields({ wish, onChange }: { wish: Wish; onChange(wish: Wish): void }): ReactNode {
  const [t, lobby] = [useText(matchmakingText), useText(lobbyText)];
  const [me, hasMembers] = [useMe(), useSite(({ members }) => members)];
  return (
    <>
      <VariantChoice value={wish.variant} onChange={(variant) => onChange({ ...wish, variant })} />
      <Choice
        label={lobby('length')}
        options={LENGTHS}
        value={wish.length}
        onChange={(length) => onChange({ ...wish, length })}
      />
      {me && (
        <Toggle label={t('rated')} checked={wish.rated} onChange={(rated) => onChange({ ...wish, rated })} />
      )}
      {!me && hasMembers && <Link href="/account">{t('signInToRate')}</Link>}
    </>
  );
}
