import {
  type Errors,
  type Mistake,
  mistakesOf,
  RAREST,
  type Review,
  summarise,
} from '../engine/review/index.js';
import { makePlay, makeRoll } from '../engine/review/notation.js';
import { type BySeat, SEATS } from '../game/rules/index.js';
import { printable, table } from './terminal.js';

const MISTAKES_SHOWN = 5;

function rateOf({ rate, decisions }: Errors): string {
  return decisions > 0 ? `${rate.toFixed(1)} (${decisions})` : '-';
}

function mistakeRow(
  { variant, games }: Review,
  names: BySeat<string>,
  { game, decision }: Mistake,
): string[] {
  const turn = 1 + (games[game]?.turns.filter(({ order }) => order < decision.order).length ?? 0);
  const [made, best] =
    'roll' in decision
      ? [
          `${makeRoll(decision)}: ${makePlay(variant, decision, decision.steps)}`,
          makePlay(variant, decision, decision.best),
        ]
      : [decision.choice, decision.best].map((choice) => choice.replace('-', ' '));
  return [
    decision.loss.toFixed(3),
    `game ${game + 1}, turn ${turn}`,
    names[decision.seat],
    `${made}`,
    `better: ${best}`,
  ];
}

function caveats({ variant, source }: Review): string[] {
  return [
    "This is the opinion of Fairgammon's engine. Luck is no evidence against the dice.",
    ...(variant === 'long-nardy'
      ? ['For long nardy there is no outside program to measure the engine against.']
      : []),
    source === 'mat'
      ? 'An imported match has no proof of its dice.'
      : 'To check the dice, use `fairgammon verify`.',
    ...(source === 'journal'
      ? ['The games of a journal are judged as played for money, whatever the score was.']
      : []),
  ];
}

/** The review in a few lines, for people. */
export function makeReviewText(review: Review): string {
  if (review.games.every(({ turns }) => turns.length === 0))
    return 'No roll was played, so there is nothing to review.';
  const names = {
    white: printable(review.names.white) || 'White',
    black: printable(review.names.black) || 'Black',
  };
  const amount = (value: number): string =>
    review.length > 0 ? `${Math.round(100 * value)}%` : `${value.toFixed(2)} points`;
  const { favoured, gift, oneIn, players } = summarise(review);
  const costs = SEATS.map((seat) => `${names[seat]} ${amount(players[seat].overall.cost)}`);
  const rows = SEATS.map((seat) => {
    const { gift: own, checker, cube, overall } = players[seat];
    return [names[seat], amount(own), rateOf(overall), rateOf(checker), rateOf(cube), overall.blunders];
  });
  const mistakes = mistakesOf(review)
    .slice(0, MISTAKES_SHOWN)
    .map((mistake) => mistakeRow(review, names, mistake));
  return [
    `The dice gave ${names[favoured]} ${amount(gift)}${review.length > 0 ? ' of this match' : ''}; errors cost ${costs.join(' and ')}.`,
    oneIn < 2
      ? 'Luck is usually at least this one-sided.'
      : `Luck this one-sided comes about 1 time in ${oneIn}${oneIn === RAREST ? ' or more' : ''}.`,
    '',
    ...table([['', 'own rolls', 'error rate', 'checker', 'cube', 'blunders'], ...rows], '  '),
    '  Error rates are in thousandths of equity a decision, with the number of decisions.',
    ...(mistakes.length > 0 ? ['', 'Worst decisions:', ...table(mistakes, '  ')] : []),
    '',
    ...caveats(review),
  ].join('\n');
}
