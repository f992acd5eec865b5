import '../zod-config.js';
import { mount } from '../mount.js';
import { askSite } from '../ui/site.js';
import { Console } from './console.js';

mount(<Console />);
void askSite();
