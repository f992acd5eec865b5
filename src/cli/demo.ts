import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import {
  autoplay,
  computerStrategy,
  createMatch,
  getMatchFile,
  joinMatch,
  MatchClient,
  type MatchFile,
  memoryStore,
  type Ticket,
} from '../entry/client.js';
import { parseShotFile } from '../formats/shot-file.js';
import { type OnlineScheme, randomSequence, type Sequence, sequenceFault } from '../game/dice/index.js';
import { type BySeat, bySeat, SEATS, type Variant } from '../game/rules/index.js';
import { OperatorError } from '../platform/operator-error.js';
import { type InputFile, verify } from '../verify/index.js';
import { narrate } from './demo-story.js';
import { readText } from './environment.js';
import { EXIT_FAILED } from './exit-status.js';
import { diceOption, lengthOption, parseServerUrl, variantOption } from './options.js';
import { makeReportText } from './verify-report.js';

interface DemoOptions {
  readonly url?: string;
  readonly variant: Variant;
  readonly dice?: OnlineScheme;
  readonly length: number;
  readonly out?: string;
  readonly sequences?: BySeat<Sequence>;
  readonly offsets?: BySeat<number>;
}

function parseOffsets(text: string): BySeat<number> {
  const [, white, black] = /^\s*([1-6])\s*,\s*([1-6])\s*$/.exec(text) ?? [];
  if (!white) throw new InvalidArgumentError("Expected white's and black's, each 1 to 6, such as 4,2.");
  return { white: Number(white), black: Number(black) };
}

/** A sequence that is short is filled up from the CSPRNG. */
function readSequences(path: string): BySeat<Sequence> {
  const beginnings = parseShotFile(readText(path));
  if (!beginnings)
    throw new InvalidArgumentError('Expected the lines "Player1 (white):" and "Player2 (black):".');
  return bySeat((seat) => {
    const beginning = beginnings[seat];
    const sequence = beginning + randomSequence().slice(beginning.length);
    const fault = sequenceFault(sequence);
    if (fault) throw new InvalidArgumentError(`In the sequence of ${seat}, ${fault}.`);
    return sequence;
  });
}

function textFile(name: string, text: string): InputFile {
  return { name, bytes: new TextEncoder().encode(text) };
}

async function gatherFiles(server: string, clients: BySeat<MatchClient>): Promise<InputFile[]> {
  const { state, archives } = clients.white.view;
  const released = async (name: string, file: MatchFile): Promise<InputFile> =>
    textFile(name, await getMatchFile(server, state.terms.id, file));
  return [
    ...archives.flatMap((game) => clients.white.archive(game) ?? []),
    await released('match.log', 'log'),
    await released('match.json', 'record'),
    await released('password.txt', 'password'),
    ...SEATS.map((seat) => textFile(`receipt-${seat}.json`, JSON.stringify(clients[seat].receipt()))),
    ...(state.terms.variant === 'backgammon' ? [await released('match.mat', 'mat')] : []),
  ];
}

async function playMatch(server: string, options: DemoOptions): Promise<InputFile[]> {
  const { variant, dice, length, sequences, offsets } = options;
  const host = await createMatch(server, { name: 'White', bot: true, variant, dice, length });
  const guest = await joinMatch(server, host.id, { name: 'Black', bot: true, invite: host.invite });
  const done = new AbortController();
  const sit = ({ id, token, seat }: Ticket): Promise<MatchClient> => {
    const sequenceFor = (game: number): Sequence => (game === 1 && sequences?.[seat]) || randomSequence();
    return MatchClient.connect({ server, id, token, sequenceFor, store: memoryStore(), signal: done.signal });
  };
  try {
    const clients = { white: await sit(host), black: await sit(guest) };
    narrate(clients.white);
    await Promise.all(
      SEATS.map((seat) => {
        const offsetFor = (game: number): number | undefined => (game === 1 ? offsets?.[seat] : undefined);
        return autoplay(clients[seat], computerStrategy('intermediate'), { offsetFor });
      }),
    );
    return await gatherFiles(server, clients);
  } finally {
    done.abort();
  }
}

async function playOnThrowawayServer(options: DemoOptions): Promise<InputFile[]> {
  const { startThrowawayServer } = await import('./throwaway.js');
  const server = await startThrowawayServer();
  return playMatch(server.url, options).finally(server.close);
}

/** Another match's archives left beside the new files would make the folder useless to `verify`. */
async function prepareFolder(folder: string): Promise<void> {
  const names = await mkdir(folder, { recursive: true }).then(
    () => readdir(folder),
    (error: Error) => Promise.reject(new OperatorError(`Cannot write to ${folder}: ${error.message}`)),
  );
  if (names.includes('match.json'))
    throw new OperatorError(`${folder} already holds a match. Name another folder.`);
}

async function demo(options: DemoOptions): Promise<void> {
  const { url, out, dice, sequences, offsets } = options;
  if (dice === 'live' && (sequences || offsets))
    throw new OperatorError('Live dice have no sequences and no offsets.');
  if (out) await prepareFolder(out);

  const files = await (url ? playMatch(url, options) : playOnThrowawayServer(options));
  if (out) await Promise.all(files.map(({ name, bytes }) => writeFile(join(out, basename(name)), bytes)));
  const report = await verify({ files });
  console.log(`\n${makeReportText(report)}`);
  if (out) console.log(`\nThe evidence is in ${out}. To check it again: fairgammon verify ${out}`);
  if (report.verdict !== 'proved') process.exitCode = EXIT_FAILED;
}

export function demoCommand(): Command {
  return new Command('demo')
    .description('have two clients play a whole match over real sockets, and verify it')
    .option('--url <url>', 'the server; without one, a throwaway server is started', parseServerUrl)
    .addOption(variantOption())
    .addOption(diceOption())
    .addOption(lengthOption())
    .option('--out <folder>', 'save the archives, log, record, password and receipts there')
    .option('--sequences <raw-file>', "the first game's sequences, as in a shot archive", readSequences)
    .option('--offsets <white,black>', "the first game's offsets", parseOffsets)
    .action(demo);
}
