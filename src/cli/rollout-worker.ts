export { playBatch as default } from '../engine/analysis/trial.js';
