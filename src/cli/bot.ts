import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { LEVELS } from '../engine/bot/level.js';
import {
  autoplay,
  computerStrategy,
  createMatch,
  joinMatch,
  type Level,
  MatchClient,
} from '../entry/client.js';
import type { OnlineScheme } from '../game/dice/index.js';
import type { Variant } from '../game/rules/index.js';
import { receiptsFolder } from '../sdk/default-store.js';
import { fileStore } from '../sdk/file-store.js';
import { type LinkSecrets, secretsIn } from '../sdk/link-secrets.js';
import { BotTickets, type KeptTicket } from './bot-tickets.js';
import { diceOption, lengthOption, parseServerUrl, variantOption } from './options.js';
import { printable } from './terminal.js';

interface BotOptions {
  readonly url: string;
  readonly variant: Variant;
  readonly dice?: OnlineScheme;
  readonly length: number;
  readonly level: Level;
  readonly name: string;
  readonly receipts: string;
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

interface Table {
  readonly ticket: KeptTicket;
  readonly opponentKey?: string | undefined;
  /** Called once the match no longer waits for an opponent. */
  onTaken?(): void;
}

const ticketsOf = ({ receipts }: BotOptions): BotTickets => new BotTickets(receipts);

function play({ ticket, opponentKey, onTaken }: Table, options: BotOptions): Promise<void> {
  const { server, id, token, seat } = ticket;
  return ticketsOf(options).hold(ticket, async () => {
    const store = fileStore(join(options.receipts, seat));
    const client = await MatchClient.connect({ server, id, token, opponentKey, store });
    client.until(({ state }) => state.stage !== 'waiting').then(onTaken, () => {});
    const { state } = await autoplay(client, computerStrategy(options.level)).finally(() => client.close());
    const { white, black } = state.score.points;
    console.log(`Match ${ticket.number} ended by ${state.result?.reason}, ${white}-${black}.`);
  });
}

function report({ number }: KeptTicket, error: Error): void {
  console.error(`Match ${number}: ${printable(error.message)}`);
}

/** Keeps one match open in the lobby, and plays all that have been taken up at the same time. */
async function host(options: BotOptions): Promise<never> {
  const { url, name, variant, length, dice } = options;
  for (const ticket of await ticketsOf(options).unfinished(url))
    play({ ticket }, options).catch((error) => report(ticket, error));
  for (;;) {
    const made = await createMatch(url, { name, variant, length, dice, listed: true, bot: true }, options);
    const ticket = { ...made, version: 1, server: url } as const;
    console.log(`Match ${ticket.number} waits in the lobby: ${url}/m/${ticket.id}`);
    const news = new EventEmitter();
    const playing = play({ ticket, onTaken: () => news.emit('taken') }, options);
    await Promise.race([once(news, 'taken'), playing]);
    playing.catch((error) => report(ticket, error));
  }
}

async function accept(
  { server, id, invite, host: opponentKey }: Invitation,
  options: BotOptions,
): Promise<void> {
  const kept = (await ticketsOf(options).unfinished(server)).find(
    (ticket) => ticket.id === id && ticket.seat === 'black',
  );
  const seat = kept ?? (await joinMatch(server, id, { name: options.name, invite, bot: true }, options));
  await play({ ticket: { ...seat, version: 1, server }, opponentKey }, options);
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
    .option(
      '--receipts <folder>',
      'keep its receipts, its dice and its unfinished matches there',
      receiptsFolder(),
    )
    .addOption(new Option('--member-token <token>', "play in a member's name").env('FAIRGAMMON_MEMBER_TOKEN'))
    .action((link: Invitation | undefined, options: BotOptions) =>
      link ? accept(link, options) : host(options),
    );
}
