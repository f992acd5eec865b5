import { ArrowUp, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useText } from '../i18n.js';
import { Form } from '../ui/form.js';
import { IconButton } from '../ui/icon-button.js';
import { organiserText } from './organiser-text.js';
import { Named, nameIn, type ViewProps } from './parts.js';
import { post } from './post.js';

/** Names the seeds by hand, or corrects those that a list or the ratings gave. */
export function SeedsForm({ view, onDone }: ViewProps & { onDone(): unknown }): ReactNode {
  const t = useText(organiserText);
  const [chosen, setChosen] = useState(view.seeds);
  const present = view.entrants.flatMap(({ number, isOut }) => (isOut ? [] : number));
  const order = chosen.filter((seed) => present.includes(seed));
  const others = present.filter((one) => !order.includes(one));
  const raise = (seed: number, index: number): void =>
    setChosen(order.toSpliced(index, 1).toSpliced(index - 1, 0, seed));
  return (
    <Form action={t('saveSeeds')} onSubmit={() => post(view.id, 'seeds', { order }).then(onDone)}>
      <p className="muted">
        {t('seedsMean')} {view.terms.seedsByRating && t('seedsOverRatings')}
      </p>
      <ol className="seed-order">
        {order.map((seed, index) => (
          <li key={seed}>
            <span className="muted">{index + 1}</span>
            <Named view={view} entrant={seed} />
            <IconButton
              icon={ArrowUp}
              label={t('raiseSeed', { name: nameIn(view, seed) })}
              disabled={index === 0}
              onClick={() => raise(seed, index)}
            />
            <IconButton
              icon={X}
              label={t('dropSeed', { name: nameIn(view, seed) })}
              onClick={() => setChosen(order.toSpliced(index, 1))}
            />
          </li>
        ))}
      </ol>
      {others.length > 0 && (
        <fieldset className="row">
          <legend className="label">{t('addSeed')}</legend>
          {others.map((one) => (
            <button
              key={one}
              type="button"
              className="button compact"
              onClick={() => setChosen([...order, one])}
            >
              {nameIn(view, one)}
            </button>
          ))}
        </fieldset>
      )}
    </Form>
  );
}
