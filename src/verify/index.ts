export { InputError } from './input/input-error.js';
export { INPUT_LIMITS } from './input/limits.js';
export { type CodeOf, MESSAGES, type Message, type MessageKind } from './report/messages.js';
export * from './report/report.js';
export { verify } from './verify.js';
