import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { MemberRatings, RatingPoint } from '../../api/ratings.js';
import { SEATS, type Seat } from '../../game/rules/index.js';
import type { MatchView } from '../../sdk/view.js';
import { profilePath } from '../accounts/session.js';
import { useText } from '../i18n.js';
import { useJson } from '../ui/use-json.js';
import { signedPoints, wholePoints } from './points.js';
import { ratingText } from './text.js';

const ASK_AGAIN_MS = 1500;

function Change({
  view: { state },
  seat,
  isDue,
}: {
  view: MatchView;
  seat: Seat;
  isDue: boolean;
}): ReactNode {
  const t = useText(ratingText);
  const member = state.members[seat] ?? 0;
  const pointIn = (known?: MemberRatings): RatingPoint | undefined =>
    known?.ratings.flatMap(({ history }) => history).find(({ match }) => match === state.terms.number);
  const { data } = useJson<MemberRatings>(`/members/${member}/ratings`, {
    refreshInterval: (known) => (isDue && !pointIn(known) ? ASK_AGAIN_MS : 0),
  });
  const point = pointIn(data);
  return (
    point && (
      <Link href={profilePath(member)}>
        {t('changed', {
          name: state[seat]?.name ?? '',
          rating: wholePoints(point.rating),
          change: signedPoints(point.change),
        })}
      </Link>
    )
  );
}

export default function RatingChange({ view }: { view: MatchView }): ReactNode {
  const ending = view.events.at(-1);
  // A rating follows its match by a second or two. That of an old match has come long since, or is off the graph.
  const isDue =
    ending?.type === 'match-ended' && !!ending.result?.winner && Date.now() + view.skew - ending.at < 60_000;
  return (
    <p className="row">
      {SEATS.map((seat) => (
        <Change key={seat} {...{ view, seat, isDue }} />
      ))}
    </p>
  );
}
