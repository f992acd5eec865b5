import type { Alarm } from '../../game/record/receipt.js';
import { defineText, isCodeIn, type Language, translate } from '../../platform/translate.js';

/** What an alarm means for the player, by its subject. */
export const alarmText = defineText(
  {
    order: 'The server has changed its story of what happened in this match.',
    terms: 'The match is not set up the way you agreed.',
    dice: 'The server showed a throw other than the one that should have come.',
    offsets: 'The server used offsets other than those that the players picked.',
    commitment: 'The dice that the server used are not the ones that were sealed.',
    move: 'The server showed a move that you did not make or that breaks the rules, or left out one that it had accepted.',
    score: 'The server gave a result that does not follow from the play.',
    password: 'The password that the server gave is not the one that it promised.',
    signature: 'The server has not properly vouched for the match as you saw it.',
    archive: 'The archive that the server sent is not the one that it promised.',
    other: 'The server sent something that cannot be true.',
  },
  {
    order: 'Раньше сервер показывал этот матч иначе.',
    terms: 'У матча не те условия, на которые вы соглашались.',
    dice: 'Сервер показал не тот бросок, который должен был выпасть.',
    offsets: 'Сервер применил не те сдвиги, которые выбрали игроки.',
    commitment: 'Сервер взял не те броски, которые были запечатаны.',
    move: 'Сервер показал ход, которого не было или который нарушает правила, либо потерял ход, который уже принял.',
    score: 'Сервер объявил результат, который не сходится с игрой.',
    password: 'Сервер выдал не тот пароль, который обещал.',
    signature: 'Сервер не заверил матч таким, каким вы его видели.',
    archive: 'Сервер прислал не тот архив бросков, который обещал.',
    other: 'Сервер прислал то, чего не может быть.',
  },
);

export function describeAlarm({ about }: Alarm, language: Language): string {
  return translate(alarmText, { code: isCodeIn(alarmText, about) ? about : 'other' }, language);
}
