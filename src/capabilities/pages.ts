import type { Extension } from '../web/extensions.js';
import { pairingPages } from './pairings/pages/extension.js';
import { publicLogPages } from './public-log/pages/extension.js';

/** The one point at which capabilities plug into the web app. */
export const EXTENSIONS: readonly Extension[] = [publicLogPages, pairingPages];
