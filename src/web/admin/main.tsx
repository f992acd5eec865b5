import '../zod-config.js';
import { mount } from '../mount.js';
import { askSite } from '../ui/site.js';
import { Console } from './console.js';
import { ADMIN_PAGES } from './pages.js';

mount(<Console addedPages={ADMIN_PAGES} />);
void askSite();
