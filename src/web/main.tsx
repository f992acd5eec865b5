import './zod-config.js';
import { App } from './app.js';
import { applyLinkPreferences, IS_FRAMED } from './framing.js';
import { mount } from './mount.js';
import { storeApp } from './offline/stored-app.js';
import { repairAddress } from './online/repair-address.js';
import { resumeBackground } from './progress/start.js';
import { loadSite } from './ui/site.js';

history.replaceState(history.state, '', repairAddress(location.pathname + location.search + location.hash));
if (IS_FRAMED) applyLinkPreferences();
mount(<App />);
void storeApp();
void loadSite();
resumeBackground();
