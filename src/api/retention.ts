/**
 * After how many days the server deletes what is no longer of use. docs/storage.md explains each.
 * Matches that both players came to, and whatever rests on them, are never deleted.
 */
export const RETENTION_DAYS = {
  /** The network address from which a member signed in, counted from that sign-in. */
  address: 30,
  /** A session, with its browser's name, counted from its last visit. */
  session: 90,
  /** An invitation that nobody accepted, with its host's name, counted from when it lapsed or was taken back. */
  invitation: 7,
  /** An invitation to sign up, with the admin's note on it, counted from its last day. */
  signUpInvitation: 30,
  /** A search, a challenge or a rematch, counted from its end. The match that it led to stays. */
  pairing: 1,
  /** A browser's subscription to notifications, counted from its last visit. */
  subscription: 60,
  /** The note that a notification was sent. It outlasts any wait for a player, so that none is sent twice. */
  notification: 8,
  /** A span in which the site was down. It outlasts any wait in a match, whose clocks it stops. */
  outage: 30,
} as const;

export function retentionMs(what: keyof typeof RETENTION_DAYS): number {
  return RETENTION_DAYS[what] * 24 * 3600_000;
}
