export * from './api.js';
export * from './commands.js';
export * from './events.js';
export * from './frames.js';
export * from './limits.js';
export * from './notes.js';
export * from './refusal.js';
export * from './values.js';
