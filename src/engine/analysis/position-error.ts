import { defineText, type Phrase, translate } from '../../platform/translate.js';

export const positionErrorText = defineText(
  {
    'no-id': 'There is no position ID in this. Give an XGID, a GNU Backgammon ID or a long nardy ID.',
    'too-long': 'This text is too long to be a position. The limit is {most, number} characters.',
    'several-ids': 'This holds more than one position. Give one at a time.',
    'match-id-alone': 'This looks like a Match ID, which holds no checkers. Give the Position ID with it.',
    'bad-match-id': 'The Match ID has {count, number} characters, and must have 12.',
    'bad-position-id': 'The Position ID has {count, number} characters, and must have 14.',
    'damaged-position-id': 'The Position ID is damaged: it does not describe a board.',
    'long-dashes':
      'An editor has turned the hyphens of this ID into long dashes. Copy it again from its source.',
    'board-length': 'The board in this ID has {count, number} characters, and must have 26.',
    'board-letter': 'The board in this ID has “{value}”, where only “-” and the letters A to O may stand.',
    'wrong-bar': 'The board in this ID has a player’s checkers on the opponent’s bar.',
    'field-count':
      'This ID is cut short or run on. It must have 10 parts between colons, and has {count, number}.',
    'bad-field':
      '“{value}” in this ID is not valid as {field, select, cube {the cube’s value} owner {the cube’s owner} turn {the player on roll} dice {the dice} score {a score} rules {the Crawford or Jacoby rule} length {the match length} other {the cube’s limit}}.',
    beaver: 'A beaver waits for its answer in this position, and beavers cannot be analysed.',
    'too-many-checkers':
      '{seat, select, white {White} other {Black}} has {count, number} checkers, and may have 15.',
    'no-checkers':
      '{seat, select, white {White} other {Black}} has no checkers on the board, so the game is over.',
    'shared-point': 'Both players have checkers on White’s point {point, number}.',
    'both-shut-out': 'Both players are on the bar against a closed board, so nobody can ever move.',
    'bar-in-nardy': 'A checker is on the bar, and long nardy has no bar.',
    'full-block':
      '{seat, select, white {White} other {Black}} holds six points in a row ahead of every opposing checker, which long nardy forbids.',
    'match-too-long': 'The match is to {length, number} points, and the limit is {most, number}.',
    'match-over': 'A player already has {points, number} of {length, number} points, so the match is over.',
    'cube-too-high': 'The cube is above the limit of {most, number}.',
    'crawford-score': 'This is marked as the Crawford game, but nobody is one point from winning the match.',
    'crawford-cube': 'The cube cannot be used in the Crawford game.',
    'cube-not-theirs': 'A double is offered by a player who has no right to the cube.',
    'double-after-roll': 'A double is offered after the dice were rolled.',
  },
  {
    'no-id': 'Здесь нет кода позиции. Нужен XGID, код GNU Backgammon или код длинных нард.',
    'too-long': 'Этот текст слишком длинный для позиции. Предел — {most, number} знаков.',
    'several-ids': 'Здесь несколько позиций. Разбирать их можно только по одной.',
    'match-id-alone': 'Похоже, это Match ID, а в нём нет шашек. Добавьте к нему Position ID.',
    'bad-match-id': 'В Match ID должно быть 12 знаков, а здесь их {count, number}.',
    'bad-position-id': 'В Position ID должно быть 14 знаков, а здесь их {count, number}.',
    'damaged-position-id': 'Position ID повреждён: из него не получается доска.',
    'long-dashes': 'Редактор заменил дефисы в этом коде на тире. Скопируйте код из источника заново.',
    'board-length': 'В записи доски должно быть 26 знаков, а здесь их {count, number}.',
    'board-letter': 'В записи доски стоит «{value}», а допустимы только «-» и латинские буквы от A до O.',
    'wrong-bar': 'В записи доски шашки игрока стоят на баре соперника.',
    'field-count':
      'Код обрезан или в нём есть лишнее. Частей между двоеточиями должно быть 10, а здесь их {count, number}.',
    'bad-field':
      '«{value}» в этом коде не может означать {field, select, cube {значение куба} owner {владельца куба} turn {очередь хода} dice {бросок} score {счёт} rules {правило Кроуфорда или Якоби} length {длину матча} other {предел куба}}.',
    beaver: 'В этой позиции ждёт ответа бивер, а биверы не анализируются.',
    'too-many-checkers': 'У {seat, select, white {белых} other {чёрных}} больше 15 шашек: {count, number}.',
    'no-checkers':
      'У {seat, select, white {белых} other {чёрных}} нет шашек на доске, то есть партия окончена.',
    'shared-point': 'На пункте {point, number} (считая за белых) стоят шашки обоих игроков.',
    'both-shut-out': 'Оба игрока стоят на баре перед закрытым домом, и никто уже не сможет пойти.',
    'bar-in-nardy': 'Шашка стоит на баре, а в длинных нардах бара нет.',
    'full-block':
      '{seat, select, white {Белые} other {Чёрные}} заняли шесть пунктов подряд перед всеми шашками соперника, а в длинных нардах это запрещено.',
    'match-too-long': 'Длина матча — {length, number}, а предел — {most, number}.',
    'match-over': 'У игрока уже {points, number} из {length, number}, то есть матч окончен.',
    'cube-too-high': 'Значение куба выше предела: {most, number}.',
    'crawford-score': 'Партия отмечена как кроуфордская, но никому не осталось одно очко до победы.',
    'crawford-cube': 'В партии Кроуфорда кубом не пользуются.',
    'cube-not-theirs': 'Удвоение предлагает игрок, у которого нет права на куб.',
    'double-after-roll': 'Удвоение предложено уже после броска.',
  },
);

export type PositionErrorCode = keyof typeof positionErrorText.en;

/** An ID that cannot be read, or a position that cannot arise. It is a `Phrase` of `positionErrorText`. */
export class PositionError extends Error implements Phrase<PositionErrorCode> {
  override readonly name = 'PositionError';

  constructor(
    readonly code: PositionErrorCode,
    readonly values: NonNullable<Phrase['values']> = {},
  ) {
    super(translate(positionErrorText, { code, values }));
  }
}
