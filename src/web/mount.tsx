import './zod-config.js';
import './ui/base.css';
import { type ReactNode, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { type Preferences, usePreferences } from './preferences.js';
import { surviveTranslation } from './translated-page.js';

function applyPreferences({ language, theme }: Preferences): void {
  document.documentElement.lang = language;
  document.documentElement.dataset.theme = theme;
}

/** Starts a page. Every entry imports this module first. */
export function mount(app: ReactNode): void {
  const root = document.getElementById('root');
  if (!root) throw new Error('The page has no #root element.');
  applyPreferences(usePreferences.getState());
  usePreferences.subscribe(applyPreferences);
  surviveTranslation(document.body);
  createRoot(root).render(<StrictMode>{app}</StrictMode>);
}
