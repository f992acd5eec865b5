export { InputError } from './input-error.js';
export { INPUT_LIMITS } from './limits.js';
export { type CodeOf, MESSAGES, type Message, type MessageKind } from './messages.js';
export * from './report.js';
export { verify } from './verify.js';
