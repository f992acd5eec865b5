import type { Extension } from '../web/extensions.js';

/** The one point at which capabilities plug into the web app. */
export const EXTENSIONS: readonly Extension[] = [];
