import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';

/** From an event back to the club that holds it. */
export function ClubLink({ club: { id, name } }: { club: { id: string; name: string } }): ReactNode {
  return (
    <p>
      <Link href={`/clubs/${id}`} className="button compact">
        <ArrowLeft />
        <bdi>{name}</bdi>
      </Link>
    </p>
  );
}
