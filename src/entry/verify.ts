export {
  type Failure,
  type GameReport,
  InputError,
  type InputFile,
  MESSAGES,
  type Message,
  type Report,
  type Verdict,
  type VerifyInput,
  verify,
} from '../verify/index.js';
