import '../zod-config.js';
import { mount } from '../mount.js';
import { loadSite } from '../ui/site.js';
import { Console } from './console.js';

mount(<Console />);
void loadSite();
