import './zod-config.js';
import { EXTENSIONS } from '../capabilities/pages.js';
import { App } from './app.js';
import { Extensions } from './extensions.js';
import { mount } from './mount.js';
import { storeApp } from './offline/stored-app.js';
import { askSupportAddress } from './offline/support-address.js';
import { askSite } from './ui/site.js';

mount(
  <Extensions value={EXTENSIONS}>
    <App />
  </Extensions>,
);
void storeApp();
void askSite();
void askSupportAddress();
