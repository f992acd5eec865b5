// A player's blunders as problems. Only the answers are stored, and the schedule is worked out from them.
import { type Card, createEmptyCard, fsrs, Rating } from 'ts-fsrs';
import type { Attempt } from '../../api/progress.js';
import type { Blunder } from '../../engine/progress/digest.js';
import type { KeptMatch } from './history.js';

export interface Problem extends Blunder {
  /** The latest match in which it came up. Answers are kept with that. */
  readonly from: KeptMatch;
  readonly attempts: readonly Attempt[];
  /** Null until it has been answered. */
  readonly dueAt: number | null;
}

const DAY_MS = 86_400_000;

const scheduler = fsrs({
  learning_steps: ['10m'],
  relearning_steps: ['10m'],
  maximum_interval: 365,
  // All of a member's devices must come to the same day.
  enable_fuzz: false,
});

export function dueAfter(attempts: readonly Pick<Attempt, 'at' | 'isRight'>[]): number | null {
  const inOrder = attempts.toSorted((one, other) => one.at - other.at);
  if (!inOrder[0]) return null;
  const card = inOrder.reduce<Card>(
    (before, { at, isRight }) => scheduler.next(before, at, isRight ? Rating.Good : Rating.Again).card,
    createEmptyCard(new Date(inOrder[0].at)),
  );
  return card.due.getTime();
}

/** Takes the matches newest first, and keeps that order, with each match's worst blunder first. */
export function problemsOf(matches: readonly KeptMatch[], now: number): Problem[] {
  const answers = new Map<string, Attempt[]>();
  // An answer from a device with a wrong clock could put a problem off for years.
  for (const attempt of matches.flatMap(({ attempts }) => attempts))
    if (attempt.at < now + DAY_MS)
      answers.set(attempt.problem, [...(answers.get(attempt.problem) ?? []), attempt]);
  const problems = new Map<string, Problem>();
  for (const from of matches)
    for (const blunder of from.digest?.blunders.toSorted((a, b) => b.decision.loss - a.decision.loss) ?? []) {
      const attempts = answers.get(blunder.problem) ?? [];
      if (!problems.has(blunder.problem))
        problems.set(blunder.problem, { ...blunder, from, attempts, dueAt: dueAfter(attempts) });
    }
  return [...problems.values()];
}

export interface Agenda {
  /** The longest overdue first. */
  readonly repeats: readonly Problem[];
  readonly fresh: readonly Problem[];
  /** When the first of the others is due. */
  readonly nextAt: number | undefined;
}

export function agendaOf(problems: readonly Problem[], now: number): Agenda {
  const answered = problems
    .filter((problem): problem is Problem & { dueAt: number } => problem.dueAt !== null)
    .sort((one, other) => one.dueAt - other.dueAt);
  return {
    repeats: answered.filter(({ dueAt }) => dueAt <= now),
    fresh: problems.filter(({ dueAt }) => dueAt === null),
    nextAt: answered.find(({ dueAt }) => dueAt > now)?.dueAt,
  };
}
