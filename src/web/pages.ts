import { memberPages } from './accounts/extension.js';
import type { Extension } from './extensions.js';
import { matchmakingPages } from './matchmaking/extension.js';
import { moderationPages } from './online/chat/extension.js';
import { pairingPages } from './pairing/extension.js';
import { publicLogPages } from './public-log/extension.js';
import { ratingPages } from './ratings/extension.js';
import { tournamentPages } from './tournaments/extension.js';

/** The one point at which capabilities plug into the web app. */
export const EXTENSIONS: readonly Extension[] = [
  memberPages,
  matchmakingPages,
  tournamentPages,
  ratingPages,
  moderationPages,
  publicLogPages,
  pairingPages,
];
