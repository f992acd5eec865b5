export * from './match.js';
export * from './past.js';
export * from './reveal.js';
export * from './saved.js';
