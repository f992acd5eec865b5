import { lazy } from 'react';
import type { Extension } from '../../extensions.js';

export const moderationPages: Extension = { slots: { chat: lazy(() => import('./opponent-tools.js')) } };
