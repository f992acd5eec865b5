// What the admin commands print for a person. With --json they print the API's answers instead.

import type { AccessPage, MatchPage } from '../api/admin.js';
import type {
  AuditedMatch,
  AuditTotals,
  DiceSurvey,
  Finding,
  Inspection,
  TimelineItem,
} from '../api/audit.js';
import { say } from '../api/audit-wording/phrase.js';
import type { Difference, Dispute } from '../api/dispute.js';
import type { Maintenance, SiteNotice } from '../api/notice.js';
import { describeConcern, type Overview } from '../api/overview.js';
import type { InvitationList } from '../api/sign-up-invitations.js';
import type { Fit } from '../game/stats/index.js';
import type { Report } from '../verify/index.js';
import { type Cell, table } from './terminal.js';

const minute = (iso: string | null): string => iso?.slice(0, 16).replace('T', ' ') ?? '';
const more = (next: number | null): string[] => (next === null ? [] : [`More: --before ${next}`]);

export function findingText({ subject, game, text, expected, actual }: Finding): string[] {
  const where = game === null || subject.includes('game') ? subject : `${subject} (game ${game})`;
  return Object.entries({ at: where, fault: text, expected, actual })
    .filter(([, value]) => value)
    .map(([label, value]) => `  ${`${label}:`.padEnd(10)}${value}`);
}

export function pageText({ matches, next, deleted, similarNames }: MatchPage): string[] {
  const rows = matches.map(({ number, createdAt, variant, dice, white, black, score, ...match }) => [
    ...[
      number,
      minute(createdAt),
      variant,
      dice,
      white.name,
      black?.name ?? '',
      `${score.white}-${score.black}`,
    ],
    match.endReason ?? match.state,
    match.audit?.verdict ?? 'unaudited',
  ]);
  const headings = [
    'MATCH',
    'CREATED (UTC)',
    'VARIANT',
    'DICE',
    'WHITE',
    'BLACK',
    'SCORE',
    'STATE',
    'VERDICT',
  ];
  return [
    ...(rows.length > 0 ? table([headings, ...rows]) : ['No match was found.']),
    ...(similarNames.length > 0 ? [`Similar names: ${similarNames.join(', ')}`] : []),
    ...(deleted.length > 0 ? [`Deleted from the database: match ${deleted.join(', ')}`] : []),
    ...more(next),
  ];
}

export function matchText({
  number,
  white,
  black,
  variant,
  length,
  dice,
  score,
  ...match
}: AuditedMatch): string {
  const state = match.endReason ? `ended (${match.endReason})` : match.state;
  return `Match ${number}: ${white.name} and ${black?.name ?? 'nobody'}, ${variant} to ${length}, ${dice} dice, ${score.white}-${score.black}, ${state}`;
}

function timelineRow({ seq, at, clocks, signed, text }: TimelineItem, isBad: boolean): Cell[] {
  const time = at === null ? '' : new Date(at).toISOString().slice(11, 23);
  const reserves = clocks ? `${Math.ceil(clocks.white / 1000)}/${Math.ceil(clocks.black / 1000)}` : '';
  return [isBad ? '>>' : '', seq ?? '', time, reserves, signed ? 'signed' : '', text];
}

function caveats(report: Report | null): string[] {
  return [...(report?.warnings ?? []), ...(report?.missing ?? []), report?.limits].flatMap(
    (line) => line?.text ?? [],
  );
}

export function inspectionText({ match, report, timeline, files }: Inspection, withMoves: boolean): string[] {
  const { verdict, finding } = match.audit;
  const isBad = ({ seq }: TimelineItem): boolean => seq !== null && seq === finding?.seq;
  const shown = timeline.filter((item) => withMoves || item.kind !== 'play' || isBad(item));
  return [
    matchText(match),
    '',
    ...table([
      ['', 'EVENT', 'UTC', 'CLOCKS', '', ''],
      ...shown.map((item) => timelineRow(item, isBad(item))),
    ]),
    '',
    `Files: ${files.join(' ') || 'none yet'}`,
    `Verdict: ${verdict}`,
    ...(finding ? findingText(finding) : []),
    ...caveats(report),
  ];
}

export function abortText(match: AuditedMatch): string[] {
  const finding = match.audit?.finding;
  return [matchText(match), ...(finding ? ['Its rows are damaged:', ...findingText(finding)] : [])];
}

function differenceText({ seq, server, player }: Difference): string[] {
  return [
    `Event ${seq} differs:`,
    ...table(
      [server, player].map(({ file, text }) => [file, text]),
      '  ',
    ),
  ];
}

export function disputeText({ answer, match, finding, difference, ruling, report }: Dispute): string[] {
  return [
    ...(match ? [matchText(match)] : []),
    say({ code: answer }),
    ...(ruling ? [`Event ${ruling.seq}: ${say(ruling.act)}`, say({ code: ruling.code })] : []),
    ...(difference ? differenceText(difference) : []),
    ...(finding ? findingText(finding) : report ? [report.summary.text] : []),
    ...caveats(report),
  ];
}

export function totalsText({ audited, failed, unaccounted }: AuditTotals): string {
  const gaps = unaccounted > 0 ? ` ${unaccounted} match number(s) have no rows.` : '';
  return `Audited ${audited}: ${audited - failed} consistent, ${failed} failed.${gaps}`;
}

const pText = (pValue: number | null): string =>
  pValue === null ? 'too few throws' : `p = ${pValue.toPrecision(2)}`;

function fitTable({ observed, expected }: Fit, labels: readonly Cell[]): string[] {
  return table([
    ['', '', ...labels],
    ['', 'rolled', ...observed],
    ['', 'expected', ...expected.map((count) => count.toFixed(1))],
  ]);
}

export function diceText({ matches, statistics, uploadsTested, improbable }: DiceSurvey): string[] {
  const { throws, outcomes, doubles, streaks } = statistics;
  const faces = [1, 2, 3, 4, 5, 6];
  const grid = faces.map((first) => ['', `${first}:`, ...outcomes.observed.slice(first * 6 - 6, first * 6)]);
  const lengths = streaks.observed.map(
    (_, index, { length }) => `${index + 1}${index + 1 === length ? '+' : ''}`,
  );
  const suspects = improbable.map(({ match, game, player, loading, adjustedPValue }) => [
    ...['', `match ${match}, game ${game}`, player, loading],
    pText(adjustedPValue),
  ]);
  return [
    `${throws} throws in ${matches} audited match(es)`,
    '',
    `Outcomes, each expected ${outcomes.expected[0]?.toFixed(1)} times: ${pText(outcomes.pValue)}`,
    ...table([['', '', ...faces.map((face) => `:${face}`)], ...grid]),
    '',
    `Doubles: ${pText(doubles.pValue)}`,
    ...fitTable(doubles, ['doubles', 'others']),
    '',
    `Streaks of doubles: ${pText(streaks.pValue)}`,
    ...fitTable(streaks, lengths),
    '',
    `Improbable classic uploads, allowing for the ${uploadsTested} tested: ${improbable.length || 'none'}`,
    ...table(suspects),
  ];
}

export function accessText({ entries, next }: AccessPage): string[] {
  const rows = entries.map(({ id, at, admin, address, action, match, outcome, detail }) => [
    ...[id, at, admin, address, action],
    ...[match ?? '', outcome ?? '', detail],
  ]);
  const headings = ['ID', 'TIME', 'ADMIN', 'ADDRESS', 'ACTION', 'MATCH', 'OUTCOME', 'DETAIL'];
  return [...table([headings, ...rows]), ...more(next)];
}

export function noticeText({ notice }: SiteNotice): string[] {
  if (!notice) return ['No notice is shown.'];
  return [`Everybody sees: ${notice.text}`, ...(notice.russian ? [`In Russian: ${notice.russian}`] : [])];
}

export function drainText({ drainingSince, matchesInPlay }: Maintenance): string[] {
  return [
    drainingSince
      ? `The site has been drained since ${drainingSince}. No match starts until "fairgammon admin drain off".`
      : 'The site is not drained.',
    `Matches being played: ${matchesInPlay}`,
  ];
}

export function overviewText({ disks, backup, attention, ...counts }: Overview): string[] {
  const size = (bytes: number): string =>
    `${(bytes / 1e6).toLocaleString('en', { maximumFractionDigits: 1 })} MB`;
  return [
    `Players online: ${counts.playersOnline}`,
    `Matches being played: ${counts.matchesInPlay}`,
    `Matches today (UTC): ${counts.matchesToday}`,
    `Reports that wait: ${counts.reportsWaiting}`,
    `Database: ${size(counts.databaseBytes)}`,
    ...disks.map(
      ({ folder, bytes, freeBytes }) => `Disk of ${folder}: ${size(freeBytes)} free of ${size(bytes)}`,
    ),
    `Last backup: ${backup ? `${backup.madeAt}, ${size(backup.bytes)}` : 'none yet'}`,
    '',
    ...(attention.length > 0
      ? attention.map((concern) => `! ${describeConcern(concern)}`)
      : ['Nothing needs attention.']),
  ];
}

export function invitationsText({ invitations, next }: InvitationList): string[] {
  if (invitations.length === 0) return ['There are no invitations.'];
  const lines = invitations.map(({ id, state, until, member, note, organiser }) =>
    [
      id,
      state.padEnd(9),
      `until ${until.slice(0, 10)}`,
      organiser ? 'An organiser' : note,
      member && `#${member.number} ${member.name}`,
    ]
      .filter(Boolean)
      .join('  '),
  );
  return next === null ? lines : [...lines, `For older ones, add --before ${next}`];
}
