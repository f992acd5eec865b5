import '../zod-config.js';
import { mount } from '../mount.js';
import { Console } from './console.js';

mount(<Console />);
