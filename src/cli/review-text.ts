import {
  type Errors,
  illegalPlaysOf,
  isImported,
  LEVEL_NAMES,
  levelOf,
  type Mistake,
  mistakesOf,
  RAREST,
  type Review,
  roundAccount,
  type Summary,
  summarise,
  type Unread,
} from '../engine/review/index.js';
import { makePlay, makeRoll } from '../engine/review/notation.js';
import { type BySeat, SEATS } from '../game/rules/index.js';
import { printable, table } from './terminal.js';

const MISTAKES_SHOWN = 5;

const CAUSES: Readonly<Record<Unread['cause'], (quoted: string) => string>> = {
  'illegal-move': (quoted) => `${quoted} is not possible here`,
  'ambiguous-move': (quoted) => `${quoted} does not say which checker it hits on the way`,
  'missing-move': (quoted) => `the play of ${quoted} is not written down`,
  'unreadable-line': (quoted) => `${quoted} cannot be read`,
  'after-the-end': () => 'the match is already over',
};

function prOf({ pr, decisions }: Errors): string {
  return pr === null ? '-' : `${pr.toFixed(1)} (${decisions})`;
}

function amountOf({ length }: Review, value: number): string {
  return length > 0 ? `${Math.round(100 * value)}%` : `${value.toFixed(2)} points`;
}

function namesOf({ names }: Review): BySeat<string> {
  return { white: printable(names.white) || 'White', black: printable(names.black) || 'Black' };
}

function accountLine(review: Review, { account }: Summary): string {
  const { start, luck, errors, conceded, remainder, end } = roundAccount(account);
  const change = (value: number): string => `${value > 0 ? '+' : ''}${amountOf(review, value)}`;
  const parts = [
    `${amountOf(review, start)} at the start`,
    `${change(luck)} from luck`,
    `${change(errors)} from errors`,
    ...(conceded === 0 ? [] : [`${change(conceded)} from giving up`]),
    `${change(remainder)} unexplained`,
  ];
  return `For ${namesOf(review).white}: ${parts.join(', ')}, and ${amountOf(review, end)} at the end.`;
}

/** What in the file was not as the rules have it, a sentence for each. */
export function readingNotes(review: Review): string[] {
  const names = namesOf(review);
  const illegal = illegalPlaysOf(review).map(
    ({ game, seat, play }) =>
      `Game ${game + 1}: ${names[seat]} played "${play}". That is illegal, but it stood, so it is not judged.`,
  );
  const unread = (review.unread ?? []).map(
    ({ cause, game, line, text }) =>
      `Game ${game}, line ${line}: ${CAUSES[cause](`"${text}"`)}. From there on, this game is not reviewed.`,
  );
  return [...illegal, ...unread].map(printable);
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

function caveats({ variant, source, length }: Review): string[] {
  return [
    "This is the opinion of Fairgammon's engine. Luck is no evidence against the dice.",
    ...(variant === 'long-nardy'
      ? ['For long nardy there is no outside program to measure the engine against.']
      : []),
    isImported(source)
      ? 'An imported match has no proof of its dice.'
      : 'To check the dice, use `fairgammon verify`.',
    ...(source === 'journal' && length === 0
      ? ['These journals state no one match, so their games are judged as played for money.']
      : []),
  ];
}

/** The review in a few lines, for people. */
export function makeReviewText(review: Review): string {
  const notes = readingNotes(review);
  if (review.games.every(({ turns }) => turns.length === 0))
    return [...notes, 'No roll was played, so there is nothing to review.'].join('\n');
  const names = namesOf(review);
  const amount = (value: number): string => amountOf(review, value);
  const summary = summarise(review);
  const { favoured, gift, oneIn, players } = summary;
  const costs = SEATS.map((seat) => `${names[seat]} ${amount(players[seat].overall.cost)}`);
  const rows = SEATS.map((seat) => {
    const { gift: own, checker, cube, overall } = players[seat];
    const level = overall.pr === null ? '-' : LEVEL_NAMES[levelOf(overall.pr)];
    return [names[seat], prOf(overall), level, prOf(checker), prOf(cube), overall.blunders, amount(own)];
  });
  const mistakes = mistakesOf(review)
    .slice(0, MISTAKES_SHOWN)
    .map((mistake) => mistakeRow(review, names, mistake));
  return [
    `The dice gave ${names[favoured]} ${amount(gift)}${review.length > 0 ? ' of this match' : ''}; errors cost ${costs.join(' and ')}.`,
    oneIn < 2
      ? 'Luck is usually at least this one-sided.'
      : `Luck this one-sided comes about 1 time in ${oneIn}${oneIn === RAREST ? ' or more' : ''}.`,
    accountLine(review, summary),
    '',
    ...table([['', 'PR', 'level', 'checker', 'cube', 'blunders', 'own rolls'], ...rows], '  '),
    '  PR is 500 times the equity lost a decision; lower is better. In brackets: the decisions that count.',
    ...(mistakes.length > 0 ? ['', 'Worst decisions:', ...table(mistakes, '  ')] : []),
    ...(notes.length > 0 ? ['', ...notes] : []),
    '',
    ...caveats(review),
  ].join('\n');
}
