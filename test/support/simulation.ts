import { fileKeyOf, makeSequence, SEQUENCE_LENGTH, schemeOf, sha256Hex } from '../../src/game/dice/index.js';
import {
  actOf,
  actorOf,
  addressOf,
  clockTerms,
  decide,
  diceWait,
  initialState,
  nextDeadline,
  refusalOf,
} from '../../src/game/match/index.js';
import { bySeat, legalPlays } from '../../src/game/rules/index.js';
import { BAR, OFF } from '../../src/game/rules/position.js';
import { commandFor } from '../../src/sdk/strategy.js';

export const TIMING = {
  joinMs: 600_000,
  setupMs: 60_000,
  offsetMs: 15_000,
  startMs: 3000,
  lifetimeMs: 86_400_000,
};
export const PASSWORD = 'abcd-efgh-jkmn-pqrs-tvwx-yz23-4567';

/** A repeatable stream of numbers in [0, 1). */
export function seededRandom(seed) {
  let state = Number.parseInt(sha256Hex(String(seed)).slice(0, 7), 16) + 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

export function seededSequence(seed, beginning = []) {
  const random = seededRandom(seed);
  const die = () => 1 + Math.floor(random() * 6);
  return makeSequence(
    Array.from({ length: SEQUENCE_LENGTH }, (_, index) => beginning[index] ?? [die(), die()]),
  );
}

/** Lowest for the play that ends the game soonest: it hits nothing, brings checkers home and bears them off. */
function delayOf({ result: { own, opp } }) {
  const pipsFromHome = own.reduce((sum, checkers, point) => sum + checkers * Math.max(0, point - 6), 0);
  return 100 * opp[BAR] + pipsFromHome - 10 * own[OFF];
}

/** Plays legally and at random, and uses the cube now and then. `haste` is how often it races instead. */
export function randomStrategy(seed, { doubles = 0.03, haste = 0 } = {}) {
  const random = seededRandom(seed);
  return {
    choosePlay({ variant, position }, roll) {
      const plays = legalPlays(variant, position, roll);
      if (haste > 0 && random() < haste) return plays.sort((a, b) => delayOf(a) - delayOf(b))[0]?.steps ?? [];
      return plays[Math.floor(random() * plays.length)]?.steps ?? [];
    },
    shouldDouble: () => random() < doubles,
    shouldTake: () => random() < 0.7,
    shouldAcceptResignation: () => true,
  };
}

/** A match run by the pure reducer alone, with both players and the house in one place. */
export class Simulation {
  now = 1_000_000;
  events = [];
  /** By game: both players' sequences and secrets, and the offline seed. */
  secrets = new Map();

  constructor({ seed = 1, sequences, lockArchive, created: fields, ...terms } = {}) {
    const length = terms.length ?? 3;
    this.seed = seed;
    this.sequences = sequences;
    this.house = {
      secrets: (state) => this.secretsOf(state.game),
      password: () => PASSWORD,
      newGameId: async (state) => 1042 + state.game,
      lockArchive: lockArchive ?? (async () => ({ name: 'archive.zip', sha256: sha256Hex('archive') })),
    };
    const created = {
      seq: 1,
      at: this.now,
      type: 'match-created',
      white: { name: 'Ann', bot: false },
      ...fields,
      terms: {
        id: `match-${seed}`,
        number: 17,
        variant: 'backgammon',
        length,
        cube: terms.variant !== 'long-nardy',
        dice: 'classic',
        listed: false,
        clock: clockTerms('standard', length),
        timing: TIMING,
        passwordHash: sha256Hex(PASSWORD),
        ...terms,
      },
    };
    this.events.push(created);
    this.state = initialState(created);
  }

  secretsOf(game) {
    if (!this.secrets.has(game)) {
      const label = `${this.seed}:${game}`;
      const sequences = this.sequences?.(game) ?? bySeat((seat) => seededSequence(`${label}:${seat}`));
      const live = bySeat((seat) => sha256Hex(`${label}:${seat}`));
      this.secrets.set(game, {
        sequences,
        live,
        own: bySeat((seat) => ({ sequence: sequences[seat], secret: live[seat] })),
        seed: Buffer.from(sha256Hex(label), 'hex'),
      });
    }
    return this.secrets.get(game);
  }

  /** Gives the refusal, if there is one. */
  async act(act, paused = 0) {
    const refusal = act && refusalOf(this.state, act);
    if (refusal) return refusal;
    for (const { event, state } of await decide(this.state, act, { now: this.now, paused }, this.house)) {
      this.events.push(event);
      this.state = state;
    }
    return undefined;
  }

  send(seat, command) {
    return this.act(actOf(this.state, seat, command));
  }

  async must(seat, command) {
    const refusal = await this.send(seat, command);
    if (refusal) throw new Error(`${seat} ${JSON.stringify(command)}: ${refusal.message}`);
  }

  wait(ms, paused = 0) {
    this.now += ms;
    return this.act(undefined, paused);
  }

  async join() {
    await this.act({ type: 'player-joined', black: { name: 'Bob', bot: false } });
    return this;
  }

  get scheme() {
    return schemeOf(this.state.dice.scheme);
  }

  reveal(seat) {
    const { state } = this;
    return this.scheme.player.reveal(
      state.dice,
      addressOf(state),
      seat,
      this.secretsOf(state.game).own[seat],
    );
  }

  /** The bytes of a seat's locked file, which the reducer knows only by their hash. */
  async fileOf(game, seat) {
    return Buffer.from(`${this.seed}:${game}:${seat}`);
  }

  giveKey({ game, seat }) {
    return this.must(seat, { type: 'give-key', game, fileKey: fileKeyOf(this.secretsOf(game).live[seat]) });
  }

  /** Does the next thing that the dice need, and says whether there was one. */
  async serveDice(offsets = { white: 4, black: 2 }) {
    const { state } = this;
    const wait = diceWait(state);
    const [seat] = wait?.from ?? [];
    const owed = state.stage !== 'ended' && state.keysOwed.find((key) => !this.withholds?.(key));
    if (owed) {
      await this.giveKey(owed);
    } else if (wait?.for === 'commitment') {
      const commitment = this.scheme.player.commitment(
        addressOf(state),
        seat,
        this.secretsOf(state.game).own[seat],
      );
      await this.must(seat, { type: 'commit', commitment });
    } else if (wait?.for === 'upload') {
      const file = this.scheme.locksSequences && Buffer.from(await this.fileOf(state.game, seat));
      await this.must(seat, { type: 'upload', ...(file && { file: file.toString('base64') }) });
    } else if (wait?.for === 'offsets') {
      const picker = ['white', 'black'].find((either) => state.dice.offsets[either] !== offsets[either]);
      await this.must(
        picker ?? seat,
        picker ? { type: 'offset', offset: offsets[picker] } : { type: 'ready', offsets },
      );
    } else if (wait?.for === 'draw-call') {
      await this.act({ type: 'draw-called', seat });
    } else if (wait?.for === 'share' || (state.stage === 'play' && state.table.phase === 'draw')) {
      await this.must(seat ?? 'white', { type: 'reveal', ...this.reveal(seat ?? 'white') });
    } else if (state.stage === 'setup' || state.stage === 'closing') {
      await this.wait(nextDeadline(state) - this.now);
    } else {
      return false;
    }
    return true;
  }

  /** Runs on to the first decision of the current game. */
  async start(offsets) {
    if (this.state.stage === 'waiting') await this.join();
    while (await this.serveDice(offsets));
    return this;
  }

  async step(strategy) {
    if (await this.serveDice()) return;
    const seat = actorOf(this.state.table);
    const command = await commandFor(this.state.table, seat, strategy);
    const reveals = command.type === 'roll' && this.scheme.throwsByShares;
    this.now += 500;
    await this.must(seat, reveals ? { ...command, ...this.reveal(seat) } : command);
  }

  async playUntil(condition, strategy = randomStrategy(this.seed)) {
    await this.start();
    while (this.state.stage !== 'ended' && !condition(this.state)) await this.step(strategy);
    return this;
  }

  playOut(strategy) {
    return this.playUntil(() => false, strategy);
  }
}
