import { startThrowawayServer } from '../../src/server/throwaway.js';

/** A real server on an in-memory database, with no countdown before a game. */
export const startTestServer = startThrowawayServer;
