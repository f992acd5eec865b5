import { startThrowawayServer } from '../../src/cli/throwaway.js';

/** A real server on an in-memory database, with no countdown before a game. */
export const startTestServer = startThrowawayServer;
