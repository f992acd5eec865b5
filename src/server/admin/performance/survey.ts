import { refusal } from '../../../api/admin-refusal.js';
import type { AuditedMatch } from '../../../api/audit.js';
import { phrase } from '../../../api/audit-wording/phrase.js';
import { MATCHES_REVIEWED, type PerformanceLine, type Subject } from '../../../api/performance.js';
import { addTallies } from '../../../engine/review/performance.js';
import { refused, type SeatedPlayer } from '../../../game/protocol/index.js';
import { opponentOf, type Seat } from '../../../game/rules/index.js';
import { findMember } from '../../accounts/index.js';
import type { PlayContext } from '../../play/index.js';
import type { Auditor } from '../audit/auditor.js';
import type { Query } from '../audit/store/sql.js';
import type { Reviewer } from './reviewer.js';

/** The site's figure is taken from so many of its newest matches at most, so that the query stays short. */
const SITE_WINDOW = 10_000;

/** What is to be reviewed. */
interface Choice {
  readonly player: SeatedPlayer;
  readonly own: readonly { readonly match: AuditedMatch; readonly seat: Seat }[];
  readonly site: readonly { readonly number: number; readonly variant: string }[];
}

/** Without those of the member's declared programs, which are meant to play like bots. */
async function latestOf(query: Query, member: number): Promise<number[]> {
  const limit = MATCHES_REVIEWED.own;
  const rows = await query<{ number: number }[]>`
    (SELECT number FROM matches WHERE white_member = ${member} AND NOT white_bot AND winner IS NOT NULL
      ORDER BY number DESC LIMIT ${limit})
    UNION (SELECT number FROM matches WHERE black_member = ${member} AND NOT black_bot AND winner IS NOT NULL
      ORDER BY number DESC LIMIT ${limit})
    ORDER BY number DESC LIMIT ${limit}`;
  return rows.map(({ number }) => number);
}

/** Matches between other people that were played out. */
function siteSample(
  query: Query,
  variant: string,
  member: number | undefined,
  taken: readonly number[],
): Promise<Choice['site']> {
  return query`SELECT number, variant FROM matches
    WHERE number > (SELECT max(number) FROM matches) - ${SITE_WINDOW}::int AND number <> ALL(${taken}::int[])
      AND variant = ${variant} AND end_reason = 'score' AND NOT white_bot AND NOT black_bot
      AND ${member ?? 0}::int NOT IN (coalesce(white_member, -1), coalesce(black_member, -1))
    ORDER BY number DESC LIMIT ${MATCHES_REVIEWED.site}`;
}

async function playerOf(
  { database }: PlayContext,
  { search }: Auditor,
  { member, match, seat }: Subject,
): Promise<SeatedPlayer> {
  if (member && !match && !seat)
    return { name: (await findMember(database.prisma, member)).name, bot: false, member };
  if (member || !match || !seat) throw refused('malformed', 'Give either member, or match and seat.');
  const player = (await search.matches([match]))[0]?.[seat];
  if (!player) throw refusal('not-found', phrase('no-match', { match }));
  return player;
}

/** A guest's name is whatever they typed, so of a guest only the one match is known. */
export async function chooseMatches(
  context: PlayContext,
  auditor: Auditor,
  subject: Subject,
): Promise<Choice> {
  const { query, search } = auditor;
  const player = await playerOf(context, auditor, subject);
  const latest = player.member && !player.bot ? await latestOf(query, player.member) : [];
  const numbers = subject.match ? [subject.match, ...latest] : latest;
  const seatIn = ({ number, white }: AuditedMatch): Seat =>
    (number === subject.match && subject.seat) ||
    (white.member === player.member && !white.bot ? 'white' : 'black');
  const own = (await search.matches(numbers)).map((match) => ({ match, seat: seatIn(match) }));
  const variants = [...new Set(own.map(({ match }) => match.variant))];
  const samples = variants.map((variant) => siteSample(query, variant, player.member, numbers));
  return { player, own, site: (await Promise.all(samples)).flat() };
}

async function ownLine(reviewer: Reviewer, { match, seat }: Choice['own'][number]): Promise<PerformanceLine> {
  const { number, variant, endedAt, state } = match;
  const opponent = match[opponentOf(seat)];
  if (state !== 'ended' || !opponent) return { type: 'skipped', match: number, why: 'running' };
  const seats = await reviewer.performanceIn(number);
  if (!seats) return { type: 'skipped', match: number, why: 'damaged' };
  const [own, opposing] = [seats[seat], seats[opponentOf(seat)]];
  return { type: 'match', match: number, variant, endedAt, opponent, own, opposing };
}

async function siteLine(
  reviewer: Reviewer,
  { number, variant }: Choice['site'][number],
): Promise<PerformanceLine> {
  const seats = await reviewer.performanceIn(number);
  if (!seats) return { type: 'skipped', match: number, why: 'damaged' };
  return { type: 'site', match: number, variant, ...addTallies(Object.values(seats)) };
}

export async function* surveyPerformance(
  reviewer: Reviewer,
  { player, own, site }: Choice,
): AsyncGenerator<PerformanceLine> {
  yield { type: 'start', player, total: own.length + site.length };
  for (const played of own) yield await ownLine(reviewer, played);
  for (const sampled of site) yield await siteLine(reviewer, sampled);
  yield { type: 'end' };
}
