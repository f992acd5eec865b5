export * from './match.js';
export * from './reveal.js';
export * from './saved.js';
