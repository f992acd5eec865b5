import { lazy } from 'react';
import type { Extension } from '../extensions.js';

export const pairingPages: Extension = { pages: { '/p/:id': lazy(() => import('./waiting-page.js')) } };
