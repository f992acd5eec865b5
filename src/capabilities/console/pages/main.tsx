import '../../../web/zod-config.js';
import { mount } from '../../../web/mount.js';
import { askSite } from '../../../web/ui/site.js';
import { ADMIN_PAGES } from '../../admin-pages.js';
import { Console } from './console.js';

mount(<Console addedPages={ADMIN_PAGES} />);
void askSite();
