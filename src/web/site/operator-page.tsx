import './operator-page.css';
import type { ReactNode } from 'react';
import type { Page, PageName } from '../../api/pages.js';
import { useLanguage, useText } from '../i18n.js';
import { NotFound } from '../ui/not-found.js';
import { Loading } from '../ui/notice.js';
import { uiText } from '../ui/text.js';
import { useTitle } from '../ui/title.js';
import { useJson } from '../ui/use-json.js';

function Article({ name, html, language }: Page & { name: PageName }): ReactNode {
  const title = useText(uiText)(name);
  useTitle(title);
  return (
    <div className="page narrow">
      {!html.includes('<h1>') && <h1>{title}</h1>}
      <article
        className="stack markdown"
        lang={language ?? undefined}
        // biome-ignore lint/security/noDangerouslySetInnerHtml: the server makes it from Markdown, with raw HTML off
        dangerouslySetInnerHTML={{ __html: html }}
      />
    </div>
  );
}

export default function OperatorPage({ name }: { name: PageName }): ReactNode {
  const { data, error } = useJson<Page>(`/pages/${name}?lang=${useLanguage()}`, {
    shouldRetryOnError: ({ retryable }) => retryable,
  });
  if (data) return <Article name={name} {...data} />;
  return error ? <NotFound error={error.code === 'not-found' ? undefined : error} /> : <Loading />;
}
