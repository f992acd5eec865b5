import { stringify } from 'safe-stable-stringify';
import { seatedPlayer } from '../../game/match/index.js';
import { FIRST_FAULT } from '../../game/protocol/index.js';
import type { CheckedHistory } from '../../game/record/checked-history.js';
import { RECORD_FORMAT } from '../../game/record/match-record.js';
import { checkInclusion, inclusionSchema } from '../../game/record/public-log/inclusion.js';
import { bySeat, rulesOf } from '../../game/rules/index.js';
import { makeOccasion, parseOccasion } from '../../game/tournament/occasion.js';
import { entrantOf, isOpen, lengthIn } from '../../game/tournament/state.js';
import type { InputFile, Report } from '../index.js';
import { unreadable } from '../input/input-error.js';
import { asSentence, type Message, phrase } from '../report/messages.js';
import { verifyMatch } from '../verify.js';
import type { CheckedRecord, ClaimedResult } from './checked-record.js';
import { type Download, readJson } from './download.js';
import { Failed, type Failure, type Remark } from './findings.js';
import type { MatchFiles } from './sort-files.js';

export interface CheckedMatch {
  /** It takes a receipt that the user has added. */
  readonly isProved: boolean;
  /** Whether nothing else is missing. */
  readonly isWhole: boolean;
  readonly receipts: readonly string[];
  /** The download's files that the verifier made nothing of. */
  readonly unread: readonly string[];
  readonly warnings: Report['warnings'];
  readonly limits: Report['limits'];
  readonly keys: readonly string[];
  /** The key of the public log that holds it. */
  readonly logKey: string | undefined;
}

interface Verified {
  readonly report: Report;
  readonly history: CheckedHistory;
}

const keysOf = ({ keys }: Report): string[] => keys.map(({ id }) => id);

const because = (reason: Message<'phrase'>): Partial<Failure> => ({ reason, detail: asSentence(reason) });

function occasionOf({ events: [first] }: CheckedHistory): string | undefined {
  return first?.type === 'match-created' ? first.occasion : undefined;
}

/** Verifies each match by itself, and holds it to the tournament's record. All its methods throw `Failed`. */
export class MatchChecker {
  readonly #record: CheckedRecord;
  readonly #download: Download;
  readonly #pins: readonly string[];

  constructor(record: CheckedRecord, download: Download, pins: readonly string[]) {
    this.#record = record;
    this.#download = download;
    this.#pins = pins;
  }

  async checkListed(claimed: ClaimedResult, files: MatchFiles | undefined): Promise<CheckedMatch> {
    const { match, subject } = claimed;
    if (!files?.record)
      throw new Failed('missing-match', subject, { detail: `matches/${match}/record.json` });
    const { record, inclusion, archives, extras, added } = files;
    const falseRecord = new Failed('false-record', subject, { detail: record });
    if (Object(await readJson(this.#download, record)).format !== RECORD_FORMAT.format) throw falseRecord;
    const all = await this.#verify(subject, [record, ...archives, ...extras], added);
    if (all.report.files[0]?.kind !== 'record') throw falseRecord;
    this.#compare(claimed, all);

    // A receipt of the site's own making could fill the gaps that a true one shows.
    const { report } =
      extras.length > 0 && added.length > 0 ? await this.#verify(subject, [record, ...archives], added) : all;
    const own = added.length > 0 ? report.files.slice(-added.length) : [];
    const receipts = own.filter(({ kind }) => kind === 'receipt').map(({ name }) => name);
    const warnings = new Map([...all.report.warnings, ...report.warnings].map((one) => [one.text, one]));
    return {
      isProved: receipts.length > 0 && report.verdict === 'proved' && all.report.verdict === 'proved',
      isWhole: [...all.report.missing, ...report.missing].every(
        ({ code }) => code === 'receipt' || code === 'throws',
      ),
      receipts,
      unread: all.report.files.filter(({ kind }) => kind === 'ignored').map(({ name }) => name),
      warnings: [...warnings.values()],
      limits: report.limits,
      keys: keysOf(all.report),
      logKey: inclusion && (await this.#checkInclusion(subject, inclusion, all.history)),
    };
  }

  /** A match that names the tournament and has no result in its record. It can only be one that ended later. */
  async checkUnlisted({ extras, added }: MatchFiles): Promise<Remark> {
    const subject = [...added.map(({ name }) => name), ...extras].join(', ');
    const { report, history } = await this.#verify(subject, extras, added);
    const { last, calls } = this.#record.state;
    const seq = parseOccasion(occasionOf(history))?.call ?? 0;
    if (seq > last.seq || [...calls.values()].some((call) => call.called.seq === seq && isOpen(call)))
      return { code: 'later-match', subject };
    throw new Failed('omitted-match', subject, { signedBy: this.#bothSigned(keysOf(report)) });
  }

  async #verify(subject: string, packed: readonly string[], added: readonly InputFile[]): Promise<Verified> {
    const files: InputFile[] = [];
    for (const name of packed) files.push({ name, bytes: await this.#download.read(name) });
    const { report, history } = await verifyMatch({ files: [...files, ...added], pinnedKeys: this.#pins });
    const { failure } = report;
    if (history && !failure) return { report, history };
    const detail = failure && `${failure.file}: ${failure.text}`;
    const signedBy = failure?.signed ? keysOf(report) : [];
    throw new Failed('failed-match', subject, { detail, signedBy, matchFailure: failure });
  }

  #bothSigned(matchKeys: readonly string[]): string[] {
    const { signedBy } = this.#record;
    return signedBy.length > 0 && matchKeys.length > 0 ? [...new Set([...signedBy, ...matchKeys])] : [];
  }

  #compare({ match, subject, called, decided }: ClaimedResult, { report, history }: Verified): void {
    const { state } = this.#record;
    const { terms, result, score, rated } = history.state;
    // Anybody can put another true record in this one's place.
    const isSigned = terms.id === match && !report.missing.some(({ code }) => code === 'signature');
    const signedBy = this.#bothSigned(isSigned ? keysOf(report) : []);
    const requireSame = (code: 'other-match' | 'other-result', expected: object, actual: object): void => {
      const [wanted, found] = [stringify(expected), stringify(actual)];
      if (wanted === found) return;
      throw new Failed(code, subject, {
        ...because(phrase('other-facts', { expected: String(wanted), actual: String(found) })),
        signedBy,
      });
    };

    const { variant, dice, clock } = state.terms;
    const players = bySeat((seat) => {
      const { name, bot, member } = entrantOf(state, called[seat]);
      return { name, bot, member };
    });
    requireSame(
      'other-match',
      {
        ...players,
        id: match,
        occasion: makeOccasion(state.created.id, called, state.drawn?.seed),
        variant,
        dice,
        clock,
        rated: state.terms.rated,
        length: lengthIn(state.terms, called.fixture),
        cube: rulesOf(variant).cubeByDefault,
      },
      {
        ...bySeat((seat) => seatedPlayer(history.state, seat)),
        id: terms.id,
        occasion: occasionOf(history),
        variant: terms.variant,
        dice: terms.dice,
        clock: terms.clock?.preset,
        rated,
        length: terms.length,
        cube: terms.cube,
      },
    );

    if (!result) throw new Failed('other-result', subject, because(phrase('no-end')));
    const { winner, reason } = result;
    const nameOf = (entrant: number | null): string | null =>
      entrant === null ? null : entrantOf(state, entrant).name;
    requireSame(
      'other-result',
      { winner: nameOf(decided.winner), how: decided.how, score: decided.score },
      { winner: nameOf(winner && called[winner]), how: reason, score: score.points },
    );
  }

  async #checkInclusion(subject: string, file: string, { events }: CheckedHistory): Promise<string> {
    const { data: inclusion } = inclusionSchema.safeParse(await readJson(this.#download, file), FIRST_FAULT);
    if (!inclusion) throw unreadable(file, 'no-inclusion');
    if (await checkInclusion(inclusion, events)) return inclusion.key;
    throw new Failed('false-inclusion', subject, { detail: file });
  }
}
