import type { ReactNode } from 'react';
import { divide } from '../../game/tournament/league.js';
import { useText } from '../i18n.js';
import { DialogButton } from '../ui/dialog.js';
import { ActionButton, Form } from '../ui/form.js';
import { organiserText } from './organiser-text.js';
import { inPlay, nameIn, type ViewProps } from './parts.js';
import { post } from './post.js';

/** Asks first if the draw would leave anybody out, and the server leaves out only those whom it named. */
export function DrawButton({ view, onDrawn }: ViewProps & { onDrawn(): unknown }): ReactNode {
  const t = useText(organiserText);
  const { league } = view.terms;
  const everybody = inPlay(view);
  const present = everybody.filter(({ hasEntered, randomness }) => (league ? hasEntered : randomness));
  const without = everybody.filter((one) => !present.includes(one)).map(({ number }) => number);
  const label = t('start', { count: present.length });
  const draw = (): Promise<unknown> => post(view.id, 'start', { without }).then(onDrawn);
  if (without.length === 0)
    return (
      <ActionButton className="button primary" onClick={draw}>
        {label}
      </ActionButton>
    );
  const sizes = divide([...present.keys()], league).map(({ length }) => length);
  return (
    <DialogButton className="button primary" label={label} title={t('notEverybody')}>
      <Form action={t('startWithout', { count: without.length })} isDangerous onSubmit={draw}>
        <p>{t(league ? 'notEntered' : 'notCheckedIn')}</p>
        <b>{without.map((one) => nameIn(view, one)).join('; ')}</b>
        {sizes.length > 1 && <p>{t('sizesWillBe', { sizes: sizes.join(' + ') })}</p>}
      </Form>
    </DialogButton>
  );
}
