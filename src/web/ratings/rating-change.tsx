import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { MemberRatings } from '../../api/ratings.js';
import { SEATS, type Seat } from '../../game/rules/index.js';
import type { MatchView } from '../../sdk/view.js';
import { profilePath } from '../accounts/session.js';
import { useText } from '../i18n.js';
import { useLiveJson } from '../news/use-live.js';
import { signedPoints, wholePoints } from './points.js';
import { ratingText } from './text.js';

function Change({ view: { state }, seat }: { view: MatchView; seat: Seat }): ReactNode {
  const t = useText(ratingText);
  const member = state.members[seat] ?? 0;
  const { data } = useLiveJson<MemberRatings>(`/members/${member}/ratings`, `match:${state.terms.id}`);
  const point = data?.ratings
    .flatMap(({ history }) => history)
    .find(({ match }) => match === state.terms.number);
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
  return (
    <p className="row">
      {SEATS.map((seat) => (
        <Change key={seat} view={view} seat={seat} />
      ))}
    </p>
  );
}
