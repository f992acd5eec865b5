import type { FastifyRequest } from 'fastify';
import { languageOf } from './context.js';

const WORDS = {
  en: {
    busy: [
      'Too many requests',
      'Too many requests have come from your network. Wait a minute, and try again.',
    ],
    failed: ['The site is not working', 'The site cannot answer just now. Wait a minute, and try again.'],
    home: 'To the first page',
  },
  ru: {
    busy: [
      'Слишком много запросов',
      'Из вашей сети пришло слишком много запросов. Подождите минуту и попробуйте снова.',
    ],
    failed: ['Сайт не работает', 'Сайт сейчас не может ответить. Подождите минуту и попробуйте снова.'],
    home: 'На главную',
  },
} as const;

/** A browser sends this header when a person opens an address. Some programs accept HTML too, and want JSON. */
export function isOpenedByPerson({ headers, url }: FastifyRequest): boolean {
  const isNavigation = headers['upgrade-insecure-requests'] !== undefined || !url.startsWith('/api/');
  return isNavigation && headers.accept?.includes('text/html') === true;
}

/** It needs no other file, since those may fail too. */
export function refusalPage(request: FastifyRequest, cause: 'busy' | 'failed'): string {
  const language = languageOf(request);
  const {
    [cause]: [title, advice],
    home,
  } = WORDS[language];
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
