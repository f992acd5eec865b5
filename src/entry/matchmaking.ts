export type { Challenge, Paired } from '../api/matchmaking.js';
export type { Access } from '../sdk/api.js';
export {
  acceptChallenge,
  challenge,
  dropChallenge,
  leavePool,
  listChallenges,
  seekGame,
} from '../sdk/matchmaking.js';
