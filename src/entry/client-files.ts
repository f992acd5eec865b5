export { fileStore } from '../sdk/file-store.js';
