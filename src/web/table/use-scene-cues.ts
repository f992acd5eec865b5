import { useEffect, useRef } from 'react';
import { BAR, checkersOn, SEATS } from '../../game/rules/index.js';
import { type Cue, giveCue } from './cues.js';
import type { Scene } from './position.js';

function cuesBetween(before: Scene, after: Scene): Cue[] {
  const isHit = SEATS.some(
    (seat) => checkersOn(after.sides[seat], BAR) > checkersOn(before.sides[seat], BAR),
  );
  const hasMoved = SEATS.some((seat) => after.sides[seat].join() !== before.sides[seat].join());
  const cues: (Cue | false | undefined)[] = [
    hasMoved && (isHit ? 'hit' : 'step'),
    after.dice && after.dice.id !== before.dice?.id && 'dice',
    after.cube?.offeredTo && !before.cube?.offeredTo && 'cube',
  ];
  return cues.flatMap((cue) => cue || []);
}

/** Lets the player hear and feel what they see happen, and how the game went for them. */
export function useSceneCues(scene: Scene, verdict: 'won' | 'lost' | undefined): void {
  const known = useRef({ scene, verdict });
  useEffect(() => {
    cuesBetween(known.current.scene, scene).forEach(giveCue);
    if (verdict && verdict !== known.current.verdict) giveCue(verdict);
    known.current = { scene, verdict };
  });
}
