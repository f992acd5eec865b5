import { sha256Hex } from '../../../../src/game/dice/index.js';
import { pick } from '../../../support/mutations.js';
import { seededRandom } from '../../../support/simulation.js';

function placesIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((name) => [[value, name], ...placesIn(value[name])]);
}

/** All that one seed decides. */
export class Chance {
  constructor(seed) {
    this.next = seededRandom(Number.parseInt(sha256Hex(`${seed}`).slice(0, 8), 16));
  }

  is(likelihood) {
    return this.next() < likelihood;
  }

  below(count) {
    return Math.floor(this.next() * count);
  }

  of(items) {
    return pick(this.next, items);
  }

  hex() {
    return sha256Hex(`${this.next()}`);
  }

  /** `first`, or any of the kinds, and often one or two more. */
  some(kinds, first = this.of(kinds)) {
    return [first, ...Array.from({ length: this.of([0, 0, 1, 2]) }, () => this.of(kinds))];
  }

  /** Changes, drops or repeats one field of some JSON, at any depth. */
  bend(json) {
    const places = placesIn(json);
    if (places.length === 0) return;
    const [holder, name] = this.of(places);
    if (this.is(0.85)) holder[name] = this.#otherThan(holder[name], places);
    else if (!Array.isArray(holder)) delete holder[name];
    else holder.splice(Number(name), 1, ...this.of([[], [holder[name], structuredClone(holder[name])]]));
  }

  #otherThan(value, places) {
    if (typeof value === 'boolean') return !value;
    if (typeof value === 'number') return value + this.of([1, -1, 2]);
    if (Array.isArray(value)) return value.toReversed();
    if (typeof value !== 'string') return value ? { ...value, more: 1 } : 1;
    if (/^([0-9a-f]{16})+$/.test(value)) return this.hex().repeat(2).slice(0, value.length);
    const words = places
      .map(([holder, name]) => holder[name])
      .filter((word) => typeof word === 'string' && word.length < 16);
    return { white: 'black', black: 'white' }[value] ?? this.of([`${value}2`, ...words]);
  }
}
