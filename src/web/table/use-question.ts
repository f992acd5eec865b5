import { useState } from 'react';
import type { MatchState } from '../../game/match/index.js';
import type { MatchCommand } from '../../game/protocol/index.js';
import { useAction } from '../ui/use-action.js';
import type { Commands } from './use-commands.js';
import { type LastTap, useLastTap } from './use-last-tap.js';

type CommandOf<Type> = Extract<MatchCommand, { type: Type }>;
export type Resignation = CommandOf<'offer-resignation' | 'resign-match'>;
/** What a player does when the game waits for them. */
export type Decision = CommandOf<
  'roll' | 'play' | 'double' | 'take' | 'drop' | 'accept-resignation' | 'decline-resignation'
>;
/** Whatever cannot be undone. */
export type Intent = Decision | Resignation | { readonly type: 'finish' };

/** Gives the words of a warning against a decision, if it deserves one. */
export type Warn = (decision: Decision) => Promise<string | undefined>;

export interface Question {
  readonly intent: Intent;
  readonly warning?: string | undefined;
}

export interface Questions {
  readonly question: Question | undefined;
  /** A decision is being looked over for a warning. */
  readonly isPending: boolean;
  readonly error: unknown;
  ask(intent: Intent): void;
  /** Asks about a decision, or sends it at once if `needsAsking` says that the tap was surely meant. */
  decide(decision: Decision, needsAsking: (lastTap: LastTap) => boolean): void;
  withdraw(): void;
}

export function isResignation(intent: Intent | undefined): intent is Resignation {
  return intent?.type === 'offer-resignation' || intent?.type === 'resign-match';
}

/** These are about no one turn, so their question stays while the game goes on. */
export function outlastsTurn(intent: Intent | undefined): boolean {
  return isResignation(intent) || intent?.type === 'finish';
}

/**
 * The one question that waits for the player's Yes. Only the player can raise it, and a change of `occasion`
 * withdraws it, so Yes never comes to mean something else.
 */
export function useQuestion(state: MatchState, occasion: string, { act }: Commands, warn?: Warn): Questions {
  const { isPending, error, run } = useAction();
  const [asked, setAsked] = useState<Question & { about: string }>();
  const withdraw = (): void => setAsked(undefined);
  const lastTap = useLastTap(state.stage === 'play', withdraw);
  const subjectOf = (intent: Intent): string =>
    outlastsTurn(intent) ? occasion : `${occasion} ${state.seq}`;
  if (asked && asked.about !== subjectOf(asked.intent)) withdraw();

  const ask = (intent: Intent, warning?: string): void =>
    setAsked({ intent, warning, about: subjectOf(intent) });
  const decide: Questions['decide'] = (decision, needsAsking) => {
    const settle = (warning?: string): void =>
      warning || needsAsking(lastTap.current) ? ask(decision, warning) : act(decision);
    withdraw();
    if (warn) run(() => warn(decision).then(settle));
    else settle();
  };
  return { question: asked, isPending, error, ask, decide, withdraw };
}
