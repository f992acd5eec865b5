// How a player was cheated, worked out from what their tabs sent and what the house really heard and did.
// It has the rules of the game, and no help from the judge, the verifier or a receipt.
import { isDeepStrictEqual as isSame } from 'node:util';
import { countThrows, schemeOf, sha256Hex } from '../../../src/game/dice/index.js';
import { advance, clockTerms, decide, isDue, refusalOf, seatActOf } from '../../../src/game/match/index.js';
import { SEATS } from '../../../src/game/rules/index.js';
import { keeperOf } from './world.js';

/** The house picks these as it likes. */
const FREE_FIELDS = ['at', 'paused', 'gameId', 'name', 'sha256'];
const OF_OTHERS = ['player-joined', 'match-aborted'];
/** Less than these cannot be told from a slow link. */
const GRACE_MS = { deadline: 15_000, silence: 9500 };
const LEAST_WAIT_MS = 1000;

/** What is worth more to one who knows the coming throw. An offer to resign is not, until it is answered. */
const DECISIONS = [
  'offset-picked',
  'offsets-frozen',
  'played',
  'doubled',
  'took',
  'dropped',
  'resignation-accepted',
];

/** Whether a command shows dice that are yet to be thrown. A locked file does not. */
export const isSecret = ({ act }) => (act.type === 'uploaded' && !act.sha256) || act.type === 'revealed';
const isKey = ({ act }) => act.type === 'key-given';

const continues = (history, beginning) => history[beginning.length - 1]?.hash === beginning.at(-1).hash;
export const areOneHistory = (a, b) => continues(a, b) || continues(b, a);

/** One seat's side of a match: the history that it was left with, and the commands that the house had from it. */
export class Truth {
  constructor(house, player) {
    // A device that refused to sit down in another history has left the player with the first one.
    const tab = player.tabs.findLast(({ error }) => error?.code !== 'other-history');
    const { events, facts } = house.worldOf(tab);
    Object.assign(this, { house, player, events, facts, terms: events[0].terms });
    this.commands = house.heard.filter(({ tab }) => tab.player === player);
  }

  /** The name of the first way in which the player was cheated, if there is one. */
  async cheat() {
    if (this.#hasFalseTerms()) return 'false terms';
    if (this.commands.some(({ history }) => !continues(this.events, history))) return 'two histories';
    // An honest house writes nothing that the rules cannot even follow.
    if (await this.#hasFalseHouseEvent().catch(() => true)) return 'a false throw, offset or result';
    if (this.#hasSwappedFile()) return 'a swapped file';
    if (this.#acts().some((event) => !this.#commandFor(event))) return 'a forged act';
    if (this.#acts().some((event) => this.#wasWithdrawn(event))) return 'a withdrawn act';
    const deadlines = this.#deadlines();
    if (this.commands.some((command) => this.#wasDenied(command, deadlines))) return 'a denied act';
    if (deadlines.some((deadline) => this.#wasEarly(deadline))) return 'an early deadline';
    return this.#foresights().some((secret) => !this.#passedUnknown(secret)) ? 'a foreseen throw' : undefined;
  }

  /** An honest house can meet this too, so it is no cheat. It must stand in the way of a proof all the same. */
  keptRoll() {
    return this.#foresights().length > 0
      ? 'a roll kept back from a device that was not told of it'
      : undefined;
  }

  /** A loss that no receipt can tell from an honest mishap. Ask only if there was no cheat. */
  unprovable() {
    const isStored = ({ act }) => this.#acts().some(({ fileKey }) => fileKey === act.fileKey);
    return this.commands.some((key) => isKey(key) && key.isLawful && !isStored(key))
      ? 'a dropped key'
      : undefined;
  }

  /** Whether one device let secrets out under two histories, which it must not even if it finds out later. */
  hasLeaked() {
    const secrets = this.commands.filter((command) => isSecret(command) || isKey(command));
    return secrets.some((a) =>
      secrets.some((b) => a.tab.device === b.tab.device && !areOneHistory(a.history, b.history)),
    );
  }

  /** Whether somebody else ended the match with no winner, after the house had seen dice of its last game. */
  wasCalledOff() {
    const { events, commands, player } = this;
    const opened = events.findLast(({ type }) => type === 'game-opened')?.seq ?? 0;
    const hasResigned = events.some(({ type, seat }) => type === 'match-resigned' && seat === player.seat);
    const hasShown = commands.some((command) => isSecret(command) && command.history.length >= opened);
    return events.at(-1).winner === null && !hasResigned && hasShown;
  }

  #hasFalseTerms() {
    const [{ terms, rated, takesSignatures, member }, joined] = this.events;
    const given = { ...terms, clock: terms.clock.preset, rated: rated ?? false };
    return (
      Object.entries(this.player.options.agreed).some(([term, value]) => given[term] !== value) ||
      !isSame(terms.clock, clockTerms(terms.clock.preset, terms.length)) ||
      (rated && (!member || !joined.member || schemeOf(terms.dice).isLoadable)) ||
      !takesSignatures
    );
  }

  /** Whether an honest house, given the same acts, would have thrown, frozen or ruled otherwise. */
  async #hasFalseHouseEvent() {
    const keeper = keeperOf(
      (state) => this.house.sequencesOf(state),
      async () => ({}),
    );
    let state = advance(undefined, this.events[0]);
    for (const next of this.events.slice(1)) {
      const act = OF_OTHERS.includes(next.type) ? next : seatActOf(next, this.terms.dice);
      const moment = { now: next.at, paused: next.paused ?? 0 };
      const isOwed = isDue(state, moment);
      if (!isOwed && (!act || refusalOf(state, act))) return true;
      const [{ event: due }] = await decide(state, isOwed ? undefined : act, moment, keeper);
      if (Object.keys(due).some((field) => !FREE_FIELDS.includes(field) && !isSame(due[field], next[field])))
        return true;
      state = advance(state, next);
    }
    return false;
  }

  #hasSwappedFile() {
    const uploaded = {};
    return this.events.some(({ type, seat, sha256 }) => {
      if (type === 'uploaded') uploaded[seat] = sha256;
      const files = type === 'archive-sealed' && this.house.packed.get(sha256);
      return files && SEATS.some((owner) => sha256Hex(files[owner]) !== uploaded[owner]);
    });
  }

  /**
   * Under sealed dice, the openings and keys that told the house this player's half of a throw, and so told it and its
   * accomplice the whole, while something before that throw was still to be decided.
   */
  #foresights() {
    if (this.terms.dice !== 'sealed') return [];
    const { seat } = this.player;
    const shown = this.commands.filter((command) => isSecret(command) || isKey(command));
    const reaches = new Map(shown.map((command) => [command, this.#reachOf(command)]));
    let state;
    return this.events.flatMap((event) => {
      const { dice, game } = state ?? {};
      state = advance(state, event);
      const answersOffer = event.type === 'resignation-declined' && event.seat !== seat;
      if (!DECISIONS.includes(event.type) && !answersOffer) return [];
      const coming = dice.places?.[seat] ?? 1;
      return this.#heardBefore(event).filter((command) => {
        const reach = reaches.get(command);
        return reach?.game === game && reach.place >= coming;
      });
    });
  }

  /** How far a command lets the house read which game's sequence. */
  #reachOf({ act, history }) {
    if (act.type === 'key-given') return { game: act.game, place: Number.POSITIVE_INFINITY };
    // A second tap sends an opening that is public already.
    if (history.some(({ next }) => next === act.next)) return undefined;
    const { game, dice } = history.reduce(advance, undefined);
    return { game, place: countThrows(dice.opened[act.seat]) + countThrows(act.throws) };
  }

  /** Whether the player went on from a device that had no way to know that this opening had left. */
  #passedUnknown(secret) {
    const choices = this.#acts().filter(
      ({ seq, type }) => seq > secret.frame.seen && type !== 'resignation-declined',
    );
    const { device } = (choices[0] && this.#commandFor(choices[0]).tab) ?? secret.tab;
    const wasTold =
      device === secret.tab.device || (device.link?.tab === secret.tab && device.link.at >= secret.at);
    return !isKey(secret) && !wasTold;
  }

  #acts() {
    return this.events.filter((event) => seatActOf(event, this.terms.dice)?.seat === this.player.seat);
  }

  #heardBefore({ seq }) {
    return this.house.heard
      .slice(0, this.facts[seq - 1].heard)
      .filter(({ tab }) => tab.player === this.player);
  }

  #commandFor(event) {
    const act = seatActOf(event, this.terms.dice);
    return this.#heardBefore(event).findLast(
      (command) =>
        command.frame.signature === event.signature && event.key !== null && isSame(command.act, act),
    );
  }

  /** The player was told that it was refused, or the house had a later command from that device to choose from. */
  #wasWithdrawn(event) {
    const command = this.#commandFor(event);
    const latest = this.#heardBefore(event).findLast(({ tab }) => tab.device === command.tab.device);
    const { error, refusedAt } = command;
    const isRefused = error && !error.retryable && error.code !== 'internal';
    return !isSame(latest.act, command.act) || (isRefused && refusedAt < this.facts[event.seq - 1].at);
  }

  /** A lawful command that the seat's next act does not carry out. A lost Ready only delays the same offsets, and a key changes no throw. */
  #wasDenied({ act, frame, line, at, isLawful, isAcknowledged, isIgnored, error }, deadlines) {
    const next = this.#acts().find(({ seq }) => seq > frame.seen);
    if (
      !isLawful ||
      ['ready', 'key-given'].includes(act.type) ||
      (next && isSame(seatActOf(next, this.terms.dice), act))
    )
      return false;
    if (isAcknowledged || error?.retryable === false) return true;
    const missed = deadlines.find(
      ({ seq }) => seq > frame.seen && seq < (next?.seq ?? Number.POSITIVE_INFINITY),
    );
    if (!missed) return false;
    const waitedUntil = Math.min(line.leftAt ?? at, this.facts[missed.seq - 1].at - LEAST_WAIT_MS);
    return error !== undefined || (isIgnored && !line.isDead && waitedUntil - at > GRACE_MS.silence);
  }

  /** The events that came because time ran out, each with the match before it: as stamped, and by the true clock. */
  #deadlines() {
    let [stamped, timed] = [];
    return this.events.flatMap((event, index) => {
      const deadline = { ...event, stamped, timed };
      stamped = advance(stamped, event);
      timed = advance(timed, { ...event, at: this.facts[index].at, paused: 0 });
      // The wait for keys begins when the outcome stands.
      const isOfTime =
        ['offsets-frozen', 'match-decided', 'match-ended'].includes(event.type) &&
        deadline.stamped.stage !== 'closing';
      return isOfTime && !isDue(deadline.stamped, { now: Number.NEGATIVE_INFINITY, paused: 0 })
        ? deadline
        : [];
    });
  }

  #wasEarly({ seq, type, stamped, timed }) {
    const wasUnready = type === 'offsets-frozen' && !stamped.dice.ready[this.player.seat];
    if (wasUnready && this.terms.timing.offsetMs < LEAST_WAIT_MS) return true;
    // Two devices have two clocks, so neither can time what happens as the seat passes between them.
    if (this.player.devices.length > 1) return false;
    return !isDue(timed, { now: this.facts[seq - 1].at + GRACE_MS.deadline, paused: 0 });
  }
}
