import './zod-config.js';
import { App } from './app.js';
import { mount } from './mount.js';
import { storeApp } from './offline/stored-app.js';
import { askSupportAddress } from './offline/support-address.js';

mount(<App />);
void storeApp();
void askSupportAddress();
