/** Limits that are part of the protocol. The operator's own are in the configuration. */
export const LIMITS = {
  matchLength: 25,
  nameLength: 32,
  chatLength: 300,
  reasonLength: 300,
  commandIdLength: 64,
  /** Well above the largest frame, which is the upload of a locked sequence. */
  frameBytes: 16 * 1024,
  /** The longest 25-point match under `live` takes about 20,000. */
  eventsInMatch: 50_000,
  /** These three are for each player, so that neither can use up the other's. */
  chatLinesInMatch: 1000,
  offsetPicksInGame: 50,
  pauseWishesInMatch: 100,
  quickConnectionsInMatch: 2500,
} as const;

/** Topics that one page may follow on the socket for news. */
export const MOST_WATCHES = 200;

/** Tokens for which one browser may be called by a push. */
export const MOST_PUSH_TOKENS = 50;

/** How long a seeker who can be called stays in the queue after their page has closed. */
export const AWAY_MS = 15 * 60_000;
