import { useMemo } from 'react';
import { storyOf } from '../../formats/story.js';
import { type BySeat, bySeat, type Throw } from '../../game/rules/index.js';
import { type Reveal, revealOf, rollsOf, seededDiceOf } from '../../offline/index.js';
import { useSavedMatch } from '../offline/saved-match.js';

/** What the help can take from the match that this browser keeps. */
export interface OwnGames {
  /** Each player's rolls in the latest game that has any, running or not. */
  readonly rolls: BySeat<readonly Throw[]> | undefined;
  /** The latest game with rolls whose seed is out. */
  readonly finished: (Reveal & { readonly text: string }) | undefined;
}

export function useOwnGames(): OwnGames {
  const { match } = useSavedMatch();
  return useMemo(() => {
    if (!match) return { rolls: undefined, finished: undefined };
    const games = storyOf(match.events).games.filter(({ draw }) => draw.length > 0);
    const latest = games.map(rollsOf).findLast((rolls) => rolls.some(({ seat }) => seat !== null));
    const over = games.findLast((game) => revealOf(match, game));
    const reveal = over && revealOf(match, over);
    return {
      rolls:
        latest && bySeat((seat) => latest.filter((roll) => roll.seat === seat).map(({ played }) => played)),
      finished: reveal && { ...reveal, text: seededDiceOf(over).text },
    };
  }, [match]);
}
