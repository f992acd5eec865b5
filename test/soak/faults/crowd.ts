import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import pRetry from 'p-retry';
import {
  autoplay,
  getMatchFile,
  MatchClient,
  memoryStore,
  type Strategy,
} from '../../../src/entry/client.js';
import { SEATS, VARIANTS } from '../../../src/game/rules/index.js';
import { reportOn } from '../../support/evidence.js';
import { ticketsFor } from '../../support/players.js';
import { randomStrategy } from '../../support/simulation.js';
import { nextScheme, troubleWithFiles } from './sealed.js';

/** The rules would refuse a move that came twice, but not a line of chat: that is where doubling would show. */
const CHAT_CHANCE = 0.1;
const FINISH_TIMEOUT_MS = 600_000;

interface Player {
  readonly client: MatchClient;
  /** What the server acknowledged. */
  readonly said: string[];
  plays: number;
}

/** Keeps a number of matches going, of every variant and scheme, and audits each one afterwards. */
export class Crowd {
  readonly problems: string[] = [];
  /** Hears how long each command took to be acknowledged. */
  onAnswer: (ms: number) => void = () => {};
  answered = 0;

  readonly #servers: readonly string[];
  readonly #finished: (readonly [Player, Player])[] = [];
  readonly #tables: Promise<void>[];
  readonly #closing = new AbortController();
  #thinkMs: number;
  #opened = 0;
  #seated = 0;
  #isWindingUp = false;

  constructor(servers: readonly string[], matches: number, thinkMs: number) {
    this.#servers = servers;
    this.#thinkMs = thinkMs;
    setMaxListeners(0, this.#closing.signal);
    this.#tables = Array.from({ length: matches }, async () => {
      while (!this.#isWindingUp) await this.#playMatch().catch((error) => this.problems.push(`${error}`));
    });
  }

  async seated(): Promise<void> {
    while (this.#seated < this.#tables.length && this.problems.length === 0) await sleep(50);
  }

  /** Resolves once play is seen to go on, so that the next fault strikes commands in flight. */
  async playing(): Promise<void> {
    const enough = this.answered + this.#tables.length;
    for (const deadline = Date.now() + 120_000; this.answered < enough; await sleep(20)) {
      if (Date.now() > deadline) throw new Error('Play did not resume within two minutes.');
    }
  }

  /** Plays the running matches out at full speed, and then checks all that were played. */
  async finish(): Promise<{ matches: number; proved: number; events: number; commands: number }> {
    this.#isWindingUp = true;
    this.#thinkMs = 0;
    const timer = setTimeout(() => this.close(), FINISH_TIMEOUT_MS);
    await Promise.all(this.#tables);
    clearTimeout(timer);
    let proved = 0;
    let events = 0;
    for (const players of this.#finished) {
      if (await this.#audit(players)) proved++;
      events += players[0].client.view.events.length;
    }
    return { matches: this.#opened, proved, events, commands: this.answered };
  }

  close(): void {
    this.#isWindingUp = true;
    this.#closing.abort();
  }

  async #playMatch(): Promise<void> {
    const index = this.#opened++;
    const { signal } = this.#closing;
    const nodesFrom = (first: number) => this.#servers.map((_, i, all) => all[(first + i) % all.length]);
    const settings = {
      variant: VARIANTS[index % VARIANTS.length],
      dice: nextScheme(),
      length: index % 5 === 0 ? 2 : 1,
      // The audit reads the stored chat as a spectator.
      privateChat: false,
    };
    const tickets = await pRetry((attempt) => ticketsFor(nodesFrom(index + attempt)[0], settings), {
      retries: 600,
      factor: 1,
      minTimeout: 500,
      signal,
    });
    // The two players begin on different nodes, where there are several.
    const [white, black] = await Promise.all(
      SEATS.map(async (seat, side) =>
        this.#watch(
          await MatchClient.connect({
            server: nodesFrom(index + side),
            ...tickets[seat],
            store: memoryStore(),
            signal,
          }),
        ),
      ),
    );
    this.#seated++;
    try {
      await Promise.all(
        [white, black].map((player, side) =>
          autoplay(player.client, this.#strategy(player, index * 2 + side)),
        ),
      );
      this.#finished.push([white, black]);
    } catch (error) {
      this.problems.push(
        `Match ${tickets.white.number} stopped at event ${white.client.view.state.seq}: ${error}`,
      );
    } finally {
      for (const { client } of [white, black]) client.close();
    }
  }

  #watch(client: MatchClient): Player {
    const player: Player = { client, said: [], plays: 0 };
    const send = client.send.bind(client);
    client.send = async (command) => {
      const sentAt = performance.now();
      await send(command);
      this.answered++;
      this.onAnswer(performance.now() - sentAt);
      if (command.type === 'chat') player.said.push(command.text);
      if (command.type === 'play') player.plays++;
    };
    return player;
  }

  #strategy({ client, said }: Player, seed: number): Strategy {
    const strategy = randomStrategy(seed);
    return {
      ...strategy,
      choosePlay: async (situation, roll) => {
        if (this.#thinkMs > 0) await sleep(2 * this.#thinkMs * Math.random());
        if (Math.random() < CHAT_CHANCE) await client.chat(`line ${said.length + 1}`);
        return strategy.choosePlay(situation, roll);
      },
    };
  }

  /** Holds what the server has stored against what each client saw and was told. Says whether it is proved. */
  async #audit(players: readonly [Player, Player]): Promise<boolean> {
    const [server] = this.#servers;
    const [{ client: white }, { client: black }] = players;
    const { terms, outcome } = white.view.state;
    const complain = (problem: string) => this.problems.push(`Match ${terms.number}: ${problem}`);
    const { events } = JSON.parse(await getMatchFile(server, terms.id, 'record'));
    const spectator = await MatchClient.connect({ server, id: terms.id });
    spectator.close();

    for (const { client, said, plays } of players) {
      const { seat } = client.view;
      const lines = spectator.view.notes.flatMap((note) =>
        note.type === 'chat' && note.seat === seat ? note.text : [],
      );
      const played = events.filter((event) => event.type === 'played' && event.seat === seat).length;
      if (!isDeepStrictEqual(client.view.events, events))
        complain(`${seat} saw other events than are stored`);
      if (!isDeepStrictEqual(lines, said)) complain(`${seat} said [${said}], but [${lines}] is stored`);
      if (played !== plays) complain(`${seat} made ${plays} plays, but ${played} are stored`);
      for (const trouble of await troubleWithFiles(server, client)) complain(trouble);
    }
    if (outcome?.reason !== 'score') complain(`it ended by ${outcome?.reason}`);
    const { verdict, failure, missing, warnings } = await reportOn(server, { white, black });
    if (verdict !== 'proved') complain(`${verdict}: ${JSON.stringify(failure ?? missing)}`);
    if (warnings.some(({ code }) => code === 'false-file')) complain('a locked file is not what was played');
    return verdict === 'proved';
  }
}
