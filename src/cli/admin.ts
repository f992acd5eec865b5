import { createWriteStream } from 'node:fs';
import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Argument, Command, Option } from 'commander';
import split from 'split2';
import {
  type AccessPage,
  ADMIN_LIMITS,
  accessFilterSchema,
  EXPORT_FORMATS,
  type MatchPage,
  makeQuery,
  OUTCOME_FILTERS,
} from '../api/admin.js';
import {
  type AuditedMatch,
  type AuditLine,
  type DiceSurvey,
  filterSchema,
  type Inspection,
  VERDICT_FILTERS,
} from '../api/audit.js';
import type { OrganiserLink } from '../api/clubs.js';
import { DISPUTE_LIMITS, type Dispute, type DisputeRequest } from '../api/dispute.js';
import type { Maintenance } from '../api/notice.js';
import type { Overview } from '../api/overview.js';
import {
  INVITATION_LIMITS,
  type Invitation,
  type InvitationList,
  type MadeInvitation,
} from '../api/sign-up-invitations.js';
import { ONLINE_SCHEMES } from '../game/dice/index.js';
import { MATCH_STATES, RESULT_REASONS } from '../game/protocol/index.js';
import { VARIANTS } from '../game/rules/index.js';
import { OperatorError, toError } from '../platform/operator-error.js';
import { AdminClient } from './admin-client.js';
import * as text from './admin-text.js';
import { EXIT_FAILED } from './exit-status.js';
import { parseServerUrl } from './options.js';
import { progressMeter } from './progress-meter.js';
import { filesAt } from './read-files.js';
import { printable } from './terminal.js';

type Options = Readonly<Record<string, string | undefined>>;

interface Call {
  readonly client: AdminClient;
  readonly args: readonly string[];
  readonly options: Options;
  /** Prints the answer itself under --json, and else its lines. */
  print(answer: unknown, lines: readonly string[]): void;
}

const matchPath = (reference = ''): string => `/matches/${encodeURIComponent(reference)}`;

/** The filter among the options, and any others that are named. */
function queryOf(options: Options, ...others: string[]): string {
  const names = [...Object.keys(filterSchema.shape), ...others];
  return makeQuery(Object.fromEntries(names.map((name) => [name, options[name]])));
}

async function find({ client, options, print }: Call): Promise<void> {
  const page = await client.json<MatchPage>(`/matches${queryOf(options, 'before', 'limit')}`);
  print(page, text.pageText(page));
}

async function inspect({ client, args: [match], options, print }: Call): Promise<void> {
  const inspection = await client.json<Inspection>(matchPath(match));
  const { out } = options;
  if (out) {
    await mkdir(out, { recursive: true });
    for (const name of inspection.files)
      await writeFile(join(out, basename(name)), client.chunks(`${matchPath(match)}/files/${name}`));
  }
  print(inspection, text.inspectionText(inspection, Boolean(options.moves)));
  if (inspection.match.audit.finding) process.exitCode = EXIT_FAILED;
}

async function readEvidence(paths: readonly string[]): Promise<DisputeRequest['files']> {
  const files: DisputeRequest['files'] = [];
  let bytes = 0;
  for (const name of (await Promise.all(paths.map(filesAt))).flat()) {
    bytes += (await stat(name)).size;
    if (bytes > DISPUTE_LIMITS.bytes)
      throw new OperatorError(`With ${name}, the files are over ${DISPUTE_LIMITS.bytes / 2 ** 20} MiB.`);
    files.push({ name: basename(name), base64: await readFile(name, 'base64') });
  }
  return files;
}

async function dispute({ client, args, options: { match, event }, print }: Call): Promise<void> {
  const ruling = await client.json<Dispute>('/disputes', {
    match,
    event: event && Number(event),
    files: await readEvidence(args),
  });
  print(ruling, text.disputeText(ruling));
  if (ruling.finding) process.exitCode = EXIT_FAILED;
}

async function audit({ client, options, print }: Call): Promise<void> {
  const progress = progressMeter();
  const found: Record<'failures' | 'gaps', object[]> = { failures: [], gaps: [] };
  const report = (list: keyof typeof found, { type, ...item }: AuditLine, lines: string[]): void => {
    progress.clear();
    if (options.json) found[list].push(item);
    else print(item, lines);
  };
  await pipeline(
    client.chunks(`/audit${queryOf(options)}`, {}),
    split(JSON.parse),
    async (lines: AsyncIterable<AuditLine>) => {
      let [done, total, hasEnded] = [0, 0, false];
      for await (const line of lines) {
        if (line.type === 'start') total = line.total;
        if (line.type === 'gap')
          report('gaps', line, [`No rows for match numbers ${line.from} to ${line.to}`]);
        if (line.type === 'match') {
          if (line.finding)
            report('failures', line, [`Match ${line.match} failed`, ...text.findingText(line.finding)]);
          progress.show(`${++done} of ${Math.max(done, total)} audited`);
        }
        if (line.type === 'end') {
          const { type, ...totals } = line;
          progress.clear();
          print({ ...totals, ...found }, [text.totalsText(totals)]);
          if (totals.failed > 0) process.exitCode = EXIT_FAILED;
          hasEnded = true;
        }
      }
      if (!hasEnded) throw new OperatorError(`The audit was cut off after ${done} of ${total} matches.`);
    },
  );
}

async function dice({ client, options, print }: Call): Promise<void> {
  const survey = await client.json<DiceSurvey>(`/dice${queryOf(options)}`);
  print(survey, text.diceText(survey));
}

async function exportMatches({ client, options }: Call): Promise<void> {
  const format = options.format ?? (options.json ? 'jsonl' : 'csv');
  const chunks = client.chunks(`/export${queryOf({ ...options, format }, 'format')}`);
  // A refusal must not empty the file, so the file is opened only once there is an answer.
  const first = await chunks.next();
  const target = options.out ? createWriteStream(options.out) : process.stdout;
  await pipeline(async function* () {
    if (!first.done) yield first.value;
    yield* chunks;
  }, target);
}

async function abort({ client, args: [match], options: { reason }, print }: Call): Promise<void> {
  const aborted = await client.json<AuditedMatch>(`${matchPath(match)}/abort`, { reason });
  print(aborted, text.abortText(aborted));
}

async function accessLog({ client, options, print }: Call): Promise<void> {
  const names = [...Object.keys(accessFilterSchema.shape), 'before', 'limit'];
  const page = await client.json<AccessPage>(`/access-log${queryOf(options, ...names)}`);
  print(page, text.accessText(page));
}

async function inviteOrganiser({ client, print }: Call): Promise<void> {
  const made = await client.json<OrganiserLink>('/organiser-links', {});
  print(made, [
    `Send this link to the organiser. It works once, until ${made.until.slice(0, 10)}.`,
    made.link,
  ]);
}

async function invite({ client, options: { note, days }, print }: Call): Promise<void> {
  // What is no number goes as it was typed, for the server to name.
  const made = await client.json<MadeInvitation>('/invitations', {
    note,
    days: days && (Number(days) || days),
  });
  print(made, [
    `Invitation ${made.id} lets one person sign up, until ${made.until.slice(0, 10)}.`,
    made.link,
    ...(made.isRequired ? [] : ['Anybody can sign up without one, until you set SIGN_UP=invited.']),
  ]);
}

async function invitations({ client, options: { before }, print }: Call): Promise<void> {
  const list = await client.json<InvitationList>(`/invitations${makeQuery({ before })}`);
  print(list, text.invitationsText(list));
}

async function withdrawInvitation({ client, args: [id = ''], print }: Call): Promise<void> {
  const withdrawn = await client.json<Invitation>(`/invitations/${encodeURIComponent(id)}/withdraw`, {});
  print(withdrawn, [`Invitation ${withdrawn.id} is withdrawn.`]);
}

async function overview({ client, print }: Call): Promise<void> {
  const facts = await client.json<Overview>('/overview');
  print(facts, text.overviewText(facts));
  if (facts.attention.length > 0) process.exitCode = EXIT_FAILED;
}

async function notice({ client, args: [line], options: { russian, clear }, print }: Call): Promise<void> {
  const hasText = line !== undefined;
  if (clear && (hasText || russian)) throw new OperatorError('Give a text or --clear, but not both.');
  if (russian && !hasText) throw new OperatorError('Give the text of the notice too, beside --russian.');
  const state = await (hasText
    ? client.json<Maintenance>('/notice', { text: line, russian })
    : clear
      ? client.json<Maintenance>('/notice/clear', {})
      : client.json<Maintenance>('/maintenance'));
  print(state, text.noticeText(state));
}

async function drain({ client, args: [wanted], print }: Call): Promise<void> {
  const state = await (wanted
    ? client.json<Maintenance>('/drain', { on: wanted === 'on' })
    : client.json<Maintenance>('/maintenance'));
  print(state, text.drainText(state));
}

function withFilter(command: Command): Command {
  return command
    .option('--match <number>', "the match's number")
    .option('--game <number>', "a game's number across the site")
    .option('--player <name>', 'a name, or words of one; case and accents are ignored')
    .option('--from <day>', 'created on this UTC day or later, such as 2026-12-31')
    .option('--to <day>', 'created on this UTC day or earlier')
    .addOption(new Option('--variant <variant>').choices(VARIANTS))
    .addOption(new Option('--dice <scheme>').choices(ONLINE_SCHEMES))
    .addOption(new Option('--state <state>').choices(MATCH_STATES))
    .addOption(new Option('--ending <reason>', 'why the match ended').choices(RESULT_REASONS))
    .addOption(new Option('--verdict <verdict>', 'of the latest audit').choices(VERDICT_FILTERS));
}

function withPaging(command: Command): Command {
  return command
    .option('--limit <count>', `the size of a page, up to ${ADMIN_LIMITS.pageSize}`)
    .option('--before <number>', 'where the page before said to go on');
}

async function perform(action: (call: Call) => Promise<void>, command: Command): Promise<void> {
  const options: Options = command.optsWithGlobals();
  const print: Call['print'] = (answer, lines) => {
    // A damaged row or a player's file may hold what a terminal would obey.
    console.log((options.json ? [JSON.stringify(answer)] : lines).map(printable).join('\n'));
  };
  try {
    await action({ client: new AdminClient(options), args: command.args, options, print });
  } catch (thrown) {
    const error = toError(thrown);
    // A reader such as `head` has seen enough.
    if ('code' in error && error.code === 'EPIPE') return;
    throw 'syscall' in error ? new OperatorError(error.message) : error;
  }
}

export function adminCommand(): Command {
  const admin = new Command('admin')
    .description('look after a running server: its matches, notices and members')
    .option('--url <url>', 'the server (default: the one that HOST and PORT name)', parseServerUrl)
    .option('--token <token>', "an admin's token (default: ADMIN_TOKEN, or the local server's only one)")
    .option('--json', 'print JSON')
    .configureHelp({ showGlobalOptions: true });
  const add = (usage: string, description: string, action: (call: Call) => Promise<void>): Command => {
    const command = admin.command(usage).description(description);
    return command.action(() => perform(action, command));
  };

  add('overview', 'show how the site is doing; exit 1 if anything needs attention', overview);
  withPaging(withFilter(add('find', 'list matches, newest first', find)));
  add('inspect <match>', 'audit a match, by number or id, and show its timeline', inspect)
    .option('--moves', 'show every roll and move too')
    .option('--out <folder>', "save the match's files");
  add(
    'dispute <path...>',
    "compare a player's receipt, log, archive or journal with the server's record",
    dispute,
  )
    .option('--match <match>', 'its number or id (default: the match that the files name)')
    .option(
      '--event <number>',
      'say who made the act at this event (default: the first that the files disown)',
    );
  withFilter(add('audit', 'audit all that the filter selects; exit 1 if any match fails', audit));
  withFilter(add('dice', 'show dice statistics and improbable uploads', dice));
  withFilter(add('export', 'write all that the filter selects, with the latest verdicts', exportMatches))
    .addOption(new Option('--format <format>', 'default: csv, or jsonl with --json').choices(EXPORT_FORMATS))
    .option('--out <file>', 'default: standard output');
  add('abort <match>', 'end a running match with no winner', abort).requiredOption(
    '--reason <text>',
    'shown to both players, and in the verdict',
  );
  add('invite', 'print a link with which one person signs up, under SIGN_UP=invited', invite)
    .option('--note <text>', 'for the admins, such as whom it is for')
    .option('--days <count>', `how long it works (default: ${INVITATION_LIMITS.usualDays})`);
  add('invitations', 'list the invitations to sign up, newest first', invitations).option(
    '--before <number>',
    'where the page before said to go on',
  );
  add('withdraw-invitation <number>', 'make an unused invitation to sign up void', withdrawInvitation);
  add('invite-organiser', 'print a link with which one person signs up and starts a club', inviteOrganiser);
  add('notice [text]', 'show one line to everybody; with no text, print the present one', notice)
    .option('--russian <text>', 'shown in its place on pages in Russian')
    .option('--clear', 'remove the notice');
  add('drain', 'let no new match start; with neither on nor off, count those in play', drain).addArgument(
    new Argument('[state]').choices(['on', 'off']),
  );
  withPaging(add('log', 'show the access log, newest first', accessLog))
    .option('--admin <name>', "an admin's name")
    .option('--action <action>', 'such as inspect or abort')
    .option('--match <number>', 'the match that was acted on')
    .addOption(new Option('--outcome <outcome>').choices(OUTCOME_FILTERS))
    .option('--from <day>', 'on this UTC day or later')
    .option('--to <day>', 'on this UTC day or earlier');
  return admin;
}
