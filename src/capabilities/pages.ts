import type { Extension } from '../web/extensions.js';
import { matchmakingPages } from './matchmaking/pages/extension.js';
import { memberPages } from './members/pages/extension.js';
import { moderationPages } from './moderation/pages/extension.js';
import { pairingPages } from './pairings/pages/extension.js';
import { publicLogPages } from './public-log/pages/extension.js';
import { ratingPages } from './ratings/pages/extension.js';
import { tournamentPages } from './tournaments/pages/extension.js';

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
