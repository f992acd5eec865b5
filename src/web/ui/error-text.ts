import { FairgammonError } from '../../client/error.js';
import { defineText, translator } from '../i18n.js';
import type { Language } from '../preferences.js';

/** The refusals that a player can meet, by their codes. */
export const errorText = defineText(
  {
    unreachable: 'The server does not answer. Check your connection and try again.',
    unavailable: 'The server is busy. Try again in a moment.',
    'rate-limited': 'That was too many requests. Wait a moment and try again.',
    'not-found': 'There is no such match. Check that the link is whole.',
    'wrong-token': 'This link does not hold a seat in the match.',
    'wrong-invite': 'This invitation is not valid. Ask for the link again.',
    'match-full': 'Someone else has already taken the seat.',
    'match-over': 'The match is over.',
    'scheme-not-offered': 'This server does not offer those dice.',
    'offsets-changed': 'The offsets have just changed. Look again, then press Ready.',
    'offsets-frozen': 'The offsets are already locked.',
    'out-of-turn': 'The game has moved on: it is not your turn for that.',
    'secret-missing': 'The dice of this game were committed on another device. Go on from that one.',
    'not-saved': 'This browser could not save your receipt. Free some storage and reload the page.',
  },
  {
    unreachable: 'Сервер не отвечает. Проверьте соединение и повторите.',
    unavailable: 'Сервер занят. Повторите чуть позже.',
    'rate-limited': 'Слишком много запросов. Подождите немного и повторите.',
    'not-found': 'Такого матча нет. Проверьте, целиком ли скопирована ссылка.',
    'wrong-token': 'Эта ссылка не даёт места в матче.',
    'wrong-invite': 'Приглашение недействительно. Попросите ссылку ещё раз.',
    'match-full': 'Место уже занял другой игрок.',
    'match-over': 'Матч окончен.',
    'scheme-not-offered': 'На этом сервере нет такой схемы бросков.',
    'offsets-changed': 'Сдвиги только что изменились. Проверьте их и нажмите «Готово».',
    'offsets-frozen': 'Сдвиги уже зафиксированы.',
    'out-of-turn': 'Партия ушла вперёд: сейчас это сделать нельзя.',
    'secret-missing': 'Броски этой партии привязаны к другому устройству. Продолжите на нём.',
    'not-saved': 'Браузер не смог сохранить квитанцию. Освободите место и обновите страницу.',
  },
);

function isTranslated(code: string): code is keyof typeof errorText.en {
  return Object.hasOwn(errorText.en, code);
}

/** Any other error keeps its own words, which name its cause. */
export function describeError(error: unknown, language: Language): string {
  if (error instanceof FairgammonError && isTranslated(error.code)) {
    return translator(errorText, language)(error.code);
  }
  return error instanceof Error ? error.message : String(error);
}
