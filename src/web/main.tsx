import './zod-config.js';
import { App } from './app.js';
import { dressAsLinkAsks, IS_FRAMED } from './framing.js';
import { mount } from './mount.js';
import { storeApp } from './offline/stored-app.js';
import { mendAddress } from './online/mend-address.js';
import { askSite } from './ui/site.js';

history.replaceState(history.state, '', mendAddress(location.pathname + location.search + location.hash));
if (IS_FRAMED) dressAsLinkAsks();
mount(<App />);
void storeApp();
void askSite();
