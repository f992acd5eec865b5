export type {
  Pairing,
  PairingPage,
  PairingRequest,
  PairingTicket,
  Result,
  ResultMessage,
  ResultPage,
} from '../api/pairings.js';
export { FairgammonError } from '../sdk/error.js';
export { HostClient, type PairedSeat, waitForMatch } from '../sdk/host.js';
