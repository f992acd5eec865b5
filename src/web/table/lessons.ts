import { useEffect, useState } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { POINTS } from '../board/geometry.js';
import { lenientStorage } from '../ui/lenient-storage.js';
import { bearOff, type MoveDraft, makePoint } from './draft.js';

/** The gestures, in the order that they are taught where several would do. */
const GESTURES = ['roll', 'move', 'bearOff', 'point', 'swap'] as const;
export type Gesture = (typeof GESTURES)[number];

/** A player who lets a tip pass on this many turns has seen enough of it. */
const MOST_SHOWINGS = 2;

const useShowings = create<Partial<Record<Gesture, number>>>()(
  persist(() => ({}), { name: 'fairgammon-lessons', version: 1, storage: lenientStorage() }),
);

/** A gesture that the player has made needs no teaching. */
export function noteGesture(gesture: Gesture): void {
  useShowings.setState({ [gesture]: MOST_SHOWINGS });
}

export function forgetLessons(): void {
  useShowings.setState({}, true);
}

export function pointToMake(draft: MoveDraft): number | undefined {
  return POINTS.find((point) => makePoint(draft, point));
}

function applies(gesture: Gesture, draft: MoveDraft | undefined): boolean {
  if (!draft) return gesture === 'roll';
  if (draft.options.length === 0) return false;
  if (gesture === 'bearOff') return bearOff(draft) !== undefined;
  if (gesture === 'point') return pointToMake(draft) !== undefined;
  return gesture === 'move' || (gesture === 'swap' && !draft.previous && new Set(draft.turn.roll).size > 1);
}

/** The gesture to teach a player who has to roll or move now. `turn` is undefined at any other time. */
export function useLesson(turn: string | undefined, draft: MoveDraft | undefined): Gesture | undefined {
  const showings = useShowings();
  const [shown, setShown] = useState<{ turn: string; gesture: Gesture }>();
  const isDue = (gesture: Gesture): boolean => (showings[gesture] ?? 0) < MOST_SHOWINGS;
  const gesture = turn ? GESTURES.find((each) => isDue(each) && applies(each, draft)) : undefined;
  useEffect(() => {
    if (shown?.turn === turn && shown?.gesture === gesture) return;
    // Counted as it goes, so that a tip is not taken away while it is being read.
    if (shown) useShowings.setState((counts) => ({ [shown.gesture]: (counts[shown.gesture] ?? 0) + 1 }));
    setShown(turn && gesture ? { turn, gesture } : undefined);
  }, [shown, turn, gesture]);
  return gesture;
}
