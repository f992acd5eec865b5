import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { fileStore } from '../client/file-store.js';
import {
  autoplay,
  computerStrategy,
  createMatch,
  type FairgammonError,
  joinMatch,
  LEVELS,
  type Level,
  MatchClient,
  type Ticket,
} from '../client/index.js';
import { type LinkSecrets, secretsIn } from '../client/link-secrets.js';
import type { OnlineScheme } from '../dice/index.js';
import type { Variant } from '../rules/index.js';
import { diceOption, lengthOption, parseServerUrl, variantOption } from './options.js';
import { requireSecureServer } from './secure-server.js';
import { printable } from './terminal.js';

interface BotOptions {
  readonly url: string;
  readonly variant: Variant;
  readonly dice?: OnlineScheme;
  readonly length: number;
  readonly level: Level;
  readonly name: string;
  readonly receipts?: string;
  readonly memberToken?: string;
}

interface Invitation extends LinkSecrets {
  readonly server: string;
  readonly id: string;
}

function parseLink(text: string): Invitation {
  const url = URL.parse(text.trim());
  const id = url && /^\/m\/([\w-]+)\/?$/.exec(url.pathname)?.[1];
  if (!url || !id)
    throw new InvalidArgumentError('Expected a link such as http://127.0.0.1:3000/m/ID#invite=SECRET.');
  return { server: url.origin, id, ...secretsIn(url) };
}

function sit(
  server: string,
  { id, token, seat }: Ticket,
  { receipts }: BotOptions,
  opponentKey?: string,
): Promise<MatchClient> {
  return MatchClient.connect({
    server,
    id,
    token,
    opponentKey,
    store: receipts ? fileStore(join(receipts, seat)) : undefined,
  });
}

async function play(client: MatchClient, { level }: BotOptions): Promise<void> {
  try {
    const { terms, outcome, score } = (await autoplay(client, computerStrategy(level))).state;
    console.log(
      `Match ${terms.number} ended by ${outcome?.reason}, ${score.points.white}-${score.points.black}.`,
    );
  } finally {
    client.close();
  }
}

/** Keeps one match open in the lobby, and plays all that have been taken up at the same time. */
async function host(options: BotOptions): Promise<never> {
  const { url, name, variant, length, dice } = options;
  for (;;) {
    const ticket = await createMatch(url, { name, variant, length, dice, listed: true, bot: true }, options);
    console.log(`Match ${ticket.number} waits in the lobby: ${url}/m/${ticket.id}`);
    const client = await sit(url, ticket, options);
    play(client, options).catch((error: FairgammonError) =>
      console.error(`Match ${ticket.number}: ${printable(error.message)}`),
    );
    await client.until(({ state }) => state.stage !== 'waiting');
  }
}

async function runBot(invitation: Invitation | undefined, options: BotOptions): Promise<void> {
  if (options.memberToken) requireSecureServer(invitation?.server ?? options.url, "A member's token");
  if (!invitation) return host(options);
  const { server, id, invite, host: opponentKey } = invitation;
  const ticket = await joinMatch(server, id, { name: options.name, invite, bot: true }, options);
  await play(await sit(server, ticket, options, opponentKey), options);
}

export function botCommand(): Command {
  return new Command('bot')
    .description('seat the computer player at an online match, labelled as a bot')
    .argument('[link]', 'the invitation to join; without one, it keeps a match open in the lobby', parseLink)
    .option('--url <url>', 'the server whose lobby it waits in', parseServerUrl, 'http://127.0.0.1:3000')
    .addOption(variantOption())
    .addOption(diceOption())
    .addOption(lengthOption())
    .addOption(new Option('--level <level>', 'how well it plays').choices(LEVELS).default('expert'))
    .option('--name <name>', 'its name', 'Computer')
    .option('--receipts <folder>', 'keep its receipts there')
    .addOption(new Option('--member-token <token>', "play in a member's name").env('FAIRGAMMON_MEMBER_TOKEN'))
    .action(runBot);
}
