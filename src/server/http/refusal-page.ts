import type { FastifyRequest } from 'fastify';
import { defineText, translate } from '../../platform/translate.js';
import { languageOf } from './context.js';

const refusalText = defineText(
  {
    busy: 'Too many requests',
    busyAdvice: 'Too many requests have come from your network. Wait a minute, and try again.',
    failed: 'The site is not working',
    failedAdvice: 'The site cannot answer just now. Wait a minute, and try again.',
    home: 'To the first page',
  },
  {
    busy: 'Слишком много запросов',
    busyAdvice: 'Из вашей сети пришло слишком много запросов. Подождите минуту и попробуйте снова.',
    failed: 'Сайт не работает',
    failedAdvice: 'Сайт сейчас не может ответить. Подождите минуту и попробуйте снова.',
    home: 'На главную',
  },
);

/** A browser sends this header when a person opens an address. Some programs accept HTML too, and want JSON. */
export function isOpenedByPerson({ headers, url }: FastifyRequest): boolean {
  const isNavigation = headers['upgrade-insecure-requests'] !== undefined || !url.startsWith('/api/');
  return isNavigation && headers.accept?.includes('text/html') === true;
}

/** It needs no other file, since those may fail too. */
export function refusalPage(request: FastifyRequest, cause: 'busy' | 'failed'): string {
  const language = languageOf(request);
  const [title, advice, home] = [cause, `${cause}Advice`, 'home'].map((code) =>
    translate(refusalText, { code }, language),
  );
  return `<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<h1>${title}</h1>
<p>${advice}</p>
<p><a href="/">${home}</a></p>
</html>
`;
}
