import { useEffect } from 'react';
import { create } from 'zustand';
import type { Note } from '../../../game/protocol/index.js';
import type { MatchView } from '../../../sdk/view.js';
import { usePreferences } from '../../preferences.js';

export type ChatLine = Extract<Note, { type: 'chat' }>;

/** How many lines the player has seen, by match. */
const useSeen = create<Readonly<Record<string, number>>>(() => ({}));

export function linesOf({ notes }: MatchView): ChatLine[] {
  return notes.filter((note) => note.type === 'chat');
}

export function markSeen(id: string, lines: number): void {
  useSeen.setState({ [id]: lines });
}

/** The opponent's lines that came since the table was opened, and have not been on the screen. */
export function useUnreadLines(view: MatchView): ChatLine[] {
  const { id } = view.state.terms;
  const lines = linesOf(view);
  const seen = useSeen((counts) => counts[id]);
  const isMuted = usePreferences(({ muteChat }) => muteChat);
  useEffect(() => {
    if (seen === undefined || isMuted) markSeen(id, lines.length);
  }, [id, seen, isMuted, lines.length]);
  return seen === undefined || isMuted ? [] : lines.slice(seen).filter(({ seat }) => seat !== view.seat);
}
