import './help.css';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { useText } from '../i18n.js';
import { chooseVariant, useMatchOptions } from '../lobby/match-options.js';
import { IS_SINGLE_FILE } from '../offline/is-single-file.js';
import { KeepOffline } from '../offline/keep-offline.js';
import { Support } from '../offline/support.js';
import { PageHeading } from '../ui/page-heading.js';
import { VariantChoice } from '../ui/variant-choice.js';
import { Diagram } from './diagram.js';
import { LESSONS } from './lessons.js';
import { helpText } from './text.js';

export default function HelpPage(): ReactNode {
  const t = useText(helpText);
  const [variant, setVariant] = useState(useMatchOptions.getState().variant);
  return (
    <div className="page help">
      <PageHeading title={t('title')} lead={t('lead')} />
      <VariantChoice value={variant} onChange={setVariant} />
      {LESSONS[variant].map((lesson) => (
        <section key={`${variant} ${lesson.name}`} className="lesson">
          <div className="stack tight">
            <h2>{t(`${lesson.name}-title`)}</h2>
            <p>{t(lesson.name)}</p>
          </div>
          <figure>
            <Diagram variant={variant} lesson={lesson} label={t(`${lesson.name}-title`)} />
            <figcaption>{t(`${lesson.name}-shown`)}</figcaption>
          </figure>
        </section>
      ))}
      <section className="card stack tight">
        <h2>{t('onScreenTitle')}</h2>
        <p>{t('onScreen')}</p>
        <p>{t('stuck')}</p>
        <p className="row">
          {!IS_SINGLE_FILE && (
            <Link href="/offline?start" className="button primary" onClick={() => chooseVariant(variant)}>
              {t('tryIt')}
            </Link>
          )}
          <Link href="/dice" className="button">
            {t('fair')}
          </Link>
        </p>
        <Support />
      </section>
      <KeepOffline className="card stack" />
    </div>
  );
}
