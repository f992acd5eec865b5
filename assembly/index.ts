// The computer's kernel, in AssemblyScript. scripts/train/compile.ts turns it into src/engine/bot/compiled.json.
export { playNardy } from './board';
export { judge, PAYOFFS } from './judge';
export { restart, WEIGHTS, weightCount } from './network';
export { listPlays, PLAYS } from './plays';
export { FUTURES, playEachRoll } from './search';

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}
