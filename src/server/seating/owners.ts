// A pairing's owner says how it came about: one of these, or `service:NAME`, or `tournament:ID`.
export const INVITATION = 'invitation';
export const QUEUE = 'queue';
export const CHALLENGE = 'challenge';
export const REMATCH = 'rematch';

/** The ways in which players choose to meet. */
export const VOLUNTARY = [INVITATION, QUEUE, CHALLENGE, REMATCH];

/** Somebody else has said who plays whom. So blocks do not count, and absence loses the match. */
export function isArranged({ owner }: { readonly owner: string }): boolean {
  return !VOLUNTARY.includes(owner);
}

/** The players have asked for each other, and no rating is at stake. */
export function isFriendly({
  owner,
  listed,
  rated,
}: {
  owner: string;
  listed: boolean;
  rated: boolean;
}): boolean {
  return [INVITATION, CHALLENGE, REMATCH].includes(owner) && !listed && !rated;
}
