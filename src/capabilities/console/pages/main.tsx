import '../../../web/zod-config.js';
import { mount } from '../../../web/mount.js';
import { Console } from './console.js';

mount(<Console />);
