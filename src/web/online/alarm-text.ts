import type { Alarm } from '../../game/record/receipt.js';
import { defineText, isCodeIn, type Language, translate } from '../../platform/translate.js';

/** What an alarm means for the player, by its subject. */
export const alarmText = defineText(
  {
    order: 'The server’s account of the match is not the one that it gave before.',
    terms: 'The match has other terms than you agreed to.',
    dice: 'The server showed a throw that was not the one due.',
    offsets: 'The server used offsets other than those that the players picked.',
    commitment: 'The dice that the server used are not the ones that were sealed.',
    move: 'The server showed a move that you did not make or that breaks the rules, or left out one that it had accepted.',
    score: 'The server gave a result that does not follow from the play.',
    password: 'The password that the server gave is not the one that it promised.',
    signature: 'The server’s signature is missing, false, or on another account of the match.',
    archive: 'The shot archive that the server sent is not the one that it announced.',
    other: 'The server sent something that cannot be true.',
  },
  {
    order: 'Сервер рассказывает о матче не то, что раньше.',
    terms: 'У матча не те условия, на которые вы соглашались.',
    dice: 'Сервер показал не тот бросок, который должен был выпасть.',
    offsets: 'Сервер применил не те сдвиги, которые выбрали игроки.',
    commitment: 'Сервер взял не те броски, которые были запечатаны.',
    move: 'Сервер показал ход, которого не было или который нарушает правила, либо потерял ход, который уже принял.',
    score: 'Сервер объявил итог, который не следует из игры.',
    password: 'Сервер выдал не тот пароль, который обещал.',
    signature: 'Подписи сервера нет, она ложная или стоит под другой версией матча.',
    archive: 'Сервер прислал не тот архив бросков, который объявил.',
    other: 'Сервер прислал то, чего не может быть.',
  },
);

export function describeAlarm({ about }: Alarm, language: Language): string {
  return translate(alarmText, { code: isCodeIn(alarmText, about) ? about : 'other' }, language);
}
