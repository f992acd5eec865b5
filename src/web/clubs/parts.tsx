import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { ERASED_NAME } from '../../api/accounts.js';
import type { ClubView } from '../../api/clubs.js';
import type { PublicMember } from '../../game/protocol/index.js';
import { profilePath } from '../accounts/session.js';

export interface ClubProps {
  readonly club: ClubView;
  /** Asks for a change, and reads the club again. `route` is such as `POST /leave`, under the club's own path. */
  change(route: string, body?: object): Promise<unknown>;
}

export function mayManage({ role, suspendedFor }: ClubView): boolean {
  return (role === 'owner' || role === 'organiser') && suspendedFor === null;
}

/** What a person wrote, with its lines and no markup. */
export function Prose({ children }: { children: string }): ReactNode {
  return children && <p className="club-prose">{children}</p>;
}

export function MemberLink({ member: { number, name } }: { member: PublicMember }): ReactNode {
  return name === ERASED_NAME ? (
    name
  ) : (
    <Link href={profilePath(number)}>
      <bdi>{name}</bdi>
    </Link>
  );
}
