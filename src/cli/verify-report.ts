import { makeEnd, makeMove, makeScore } from '../formats/game-line.js';
import { makeThrow, schemeOf, throwAt } from '../game/dice/index.js';
import { SEATS } from '../game/rules/index.js';
import type { Claim, Failure, GameReport, Report, Roll } from '../verify/index.js';
import { printable, table } from './terminal.js';

const STATUS: Record<Claim['status'], string> = { holds: 'ok', fails: 'FAILS', unchecked: 'unchecked' };

const indented = (rows: readonly (readonly string[])[]): string[] => table(rows, '  ');

function sourceText({ fromDraw, places, n, shares }: Roll, { sequences }: GameReport): string {
  if (fromDraw) return 'the draw';
  if (shares) return `shares ${n}: ${SEATS.map((seat) => `${shares[seat]?.slice(0, 8)}…`).join(' ')}`;
  if (n !== null) return `roll ${n} of the seed`;
  return SEATS.flatMap((seat) => {
    const place = places[seat];
    if (place === null) return [];
    const dice = throwAt(sequences[seat] ?? '', place);
    return `${seat} #${place} = ${dice ? makeThrow(dice) : '?'}`;
  }).join(', ');
}

function rollRow(roll: Roll, game: GameReport): string[] {
  const { kind, number, seat, dice, steps, board } = roll;
  const move = kind === 'turn' && board ? makeMove(steps ?? 'unplayed') : '';
  return [
    kind === 'draw' ? 'draw' : String(number),
    seat ?? 'both',
    makeThrow(dice),
    sourceText(roll, game),
    move,
  ];
}

function gameLines(game: GameReport): string[] {
  const { gameId, offsets, starts, seeded, rolls, end, claims } = game;
  const header = ['turn', 'seat', 'roll', 'comes from', 'move'];
  const seats =
    offsets && starts ? SEATS.map((seat) => `${seat} ${offsets[seat]}, starts at #${starts[seat]}`) : [];
  return [
    `Game ${game.game} (${gameId === null ? game.variant : `ID ${gameId}`})`,
    ...(seats.length > 0 ? [`  Offsets: ${seats.join('; ')}`] : []),
    ...(seeded ? [`  Its fingerprint is ${seeded.fingerprint}`] : []),
    ...(rolls.length > 0 ? indented([header, ...rolls.map((roll) => rollRow(roll, game))]) : []),
    ...(end ? [`  Ends: ${makeEnd(end)}`] : []),
    ...indented(claims.map(({ status, text }) => [STATUS[status], text])),
  ];
}

function matchLines({ match, scheme }: Report): string[] {
  if (!match) return [];
  const { number, variant, length, names, score } = match;
  const outcome = match.result ?? match.outcome;
  const players = SEATS.map((seat) => `${names[seat] ?? 'nobody'} (${seat})`).join(' against ');
  const winner = outcome?.winner ? `${outcome.winner} wins` : 'no winner';
  return [
    `Match ${number}: ${players}`,
    `${variant}${length ? ` to ${length}` : ''}, ${scheme} dice`,
    ...(score && outcome ? [`Score ${makeScore(score)}, ${winner} (${outcome.reason})`] : []),
  ];
}

function failureLines(failure: Failure, hasServer: boolean): string[] {
  const { text, detail, file, otherFile, game, seq, line, roll, expected, actual, signed } = failure;
  const places = Object.entries({ game, event: seq, roll, line }).filter(([, number]) => number !== null);
  const bySignature = signed
    ? 'yes: the server signed this contradiction'
    : 'no: nothing signed by the server shows it';
  return [
    detail ? `${text} ${detail}` : text,
    ...indented([
      ['where', [file, ...places.map((place) => place.join(' '))].join(', ')],
      ['expected', otherFile ? `${expected} (from ${otherFile})` : expected],
      ['actual', actual],
      ...(hasServer ? [['signed', bySignature]] : []),
    ]),
  ];
}

function verdictLines({
  scheme,
  summary,
  limits,
  failure,
  missing,
  warnings,
  keys,
  publicLog,
  files,
}: Report): string[] {
  const ignored = files.filter(({ kind }) => kind === 'ignored').map(({ name }) => name);
  return [
    ...(ignored.length > 0 ? [`Not used: ${ignored.join(', ')}`] : []),
    ...keys.map(({ id, pinned }) => `Signed with key ${id} (${pinned ? 'pinned' : 'not pinned'})`),
    ...(publicLog ? [`Entry ${publicLog.index} of the public log ${publicLog.key}`] : []),
    ...warnings.map(({ text }) => `Warning: ${text}`),
    summary.text,
    ...(failure ? failureLines(failure, !scheme || schemeOf(scheme).isOnline) : []),
    ...missing.map(({ text }) => `  Missing: ${text}`),
    ...(limits ? [limits.text] : []),
  ];
}

/** The report for a terminal. The verdict comes last, where it stays in view. */
export function makeReportText(report: Report): string {
  return [matchLines(report), ...report.games.map(gameLines), verdictLines(report)]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printable).join('\n'))
    .join('\n\n');
}
