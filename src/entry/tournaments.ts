export type { Agenda } from '../api/leagues.js';
export type { NewTournament, TournamentView } from '../api/tournaments.js';
export type { Move } from '../game/tournament/arrangement.js';
export type { Act } from '../game/tournament/events.js';
export { type Attending, TournamentClient } from '../sdk/tournaments.js';
export { checkTournament, type TournamentReport } from '../verify/tournament/check.js';
export { shelfInZip } from '../verify/tournament/download.js';
