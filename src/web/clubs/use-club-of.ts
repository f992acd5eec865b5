import type { ClubOfEvent } from '../../api/clubs.js';
import { useMe } from '../accounts/session.js';
import { useLive, useNews } from '../news/use-live.js';
import { getJson } from '../ui/get-json.js';
import { useSite } from '../ui/site.js';

/** The club that holds a tournament, and whether this visitor may run it. Undefined until that is known. */
export function useClubOf(tournament: string | undefined): ClubOfEvent | undefined {
  const [me, hasClubs] = [useMe(), useSite(({ members }) => members)];
  const path = `/tournaments/${encodeURIComponent(tournament ?? '')}/club`;
  const { data, mutate } = useLive(
    hasClubs && !!tournament && [path, me?.number],
    () => getJson<ClubOfEvent>(path),
    [],
  );
  useNews(data?.club ? [`club:${data.club.id}`] : [], () => mutate());
  return data;
}
