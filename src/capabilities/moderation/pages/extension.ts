import { lazy } from 'react';
import type { Extension } from '../../../web/extensions.js';

export const moderationPages: Extension = { slots: { chat: lazy(() => import('./opponent-tools.js')) } };
