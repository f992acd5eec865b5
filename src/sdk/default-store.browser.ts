export { browserStore as defaultStore } from './browser-store.js';
