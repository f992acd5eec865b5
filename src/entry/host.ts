export type {
  Pairing,
  PairingPage,
  PairingRequest,
  PairingTicket,
  Result,
  ResultPage,
} from '../api/pairings.js';
export { FairgammonError } from '../sdk/error.js';
export { HostClient, type PairedSeat, type ResultMessage, waitForMatch } from '../sdk/host.js';
