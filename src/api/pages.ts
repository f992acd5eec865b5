// The pages that the operator writes.
import * as z from 'zod';
import { PAGE_NAMES } from '../game/protocol/index.js';
import { defineText, LANGUAGES } from '../platform/translate.js';

export const PAGE_BYTES = 100_000;

export const pageParams = z.object({ name: z.enum(PAGE_NAMES) });
export type PageName = z.infer<typeof pageParams>['name'];

export const pageSchema = z.object({
  html: z.string().describe('Made from Markdown. Any HTML in the file is escaped'),
  language: z.enum(LANGUAGES).nullable().describe('Null if the name of the file does not say'),
});
export type Page = z.infer<typeof pageSchema>;

/** Why a file is not shown. */
export const pageFaultSchema = z.object({
  file: z.string(),
  fault: z.enum(['too-large', 'not-unicode', 'unreadable', 'misnamed']),
});
export type PageFault = z.infer<typeof pageFaultSchema>;

export const pageFaultText = defineText(
  {
    'too-large': `{file} is not shown, because it is over ${PAGE_BYTES / 1000} KB.`,
    'not-unicode': '{file} is not shown, because it is not Unicode text. Save it as UTF-8.',
    unreadable: '{file} is not shown, because the server cannot read it.',
    misnamed: '{file} is not shown. Name it privacy.md, rules.md or contact.md, or such as rules.ru.md.',
  },
  {
    'too-large': `{file} не показывается: файл больше ${PAGE_BYTES / 1000} КБ.`,
    'not-unicode': '{file} не показывается: это не текст в Юникоде. Сохраните его в UTF-8.',
    unreadable: '{file} не показывается: сервер не может его прочитать.',
    misnamed:
      '{file} не показывается. Назовите файл privacy.md, rules.md или contact.md, либо, например, rules.ru.md.',
  },
);
