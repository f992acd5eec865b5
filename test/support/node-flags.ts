/**
 * Each start of the embedded database compiles its WebAssembly, and by default optimises much of it again.
 * That is half the cost of a server that lives for seconds, so tests optimise only what is very hot.
 */
export const SHORT_LIVED = ['--wasm-tiering-budget=200000000'];
