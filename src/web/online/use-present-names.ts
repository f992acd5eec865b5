import { useMemo } from 'react';
import type { MatchSummary } from '../../game/protocol/index.js';
import type { MatchView } from '../../sdk/view.js';
import { useLiveJson } from '../news/use-live.js';

/** The view to show. Its events have the names that they were signed with, and a member may have been renamed since. */
export function usePresentNames(view: MatchView): MatchView {
  const { terms, members, white, black } = view.state;
  const hasMember = Boolean(members.white ?? members.black);
  const { data } = useLiveJson<MatchSummary>(hasMember && `/matches/${terms.id}`, `match:${terms.id}`);
  const [whiteName, blackName] = [data?.white.name ?? white.name, data?.black?.name ?? black?.name];
  const state = useMemo(() => {
    const { white, black } = view.state;
    return {
      ...view.state,
      white: { ...white, name: whiteName },
      black: black && { ...black, name: blackName ?? black.name },
    };
  }, [view.state, whiteName, blackName]);
  return useMemo(() => ({ ...view, state }), [view, state]);
}
