import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const { exports: entryPoints } = JSON.parse(readFileSync('package.json', 'utf8'));
const manual = readFileSync('docs/library.md', 'utf8');

/** What the manual of a release has shown. Programs rely on these, so a name is added here and never removed. */
const RELEASED = {
  rules: 'applySteps beginTurn flip legalPlays nextSteps pipCount playObstacle startPosition whyNot',
  dice: `chainEndOf commitmentTo fileKeyOf gameSecretOf linksOf liveThrow mixThrows randomSequence seededKey
    seededRoll sequenceOf shareOf startPlaces throwAt`,
  verify: 'InputError MESSAGES verify',
  review: 'ReviewError gnubgIdOf levelOf mistakesOf performanceOf prOf readMatch review summarise xgidOf',
  client: `FairgammonError MatchClient autoplay computerStrategy createMatch getArchive getMatch getMatchFile
    getPublicKeys getSite joinMatch listMatches memoryStore mergeReceipts`,
  'client/files': 'fileStore',
  host: 'FairgammonError HostClient waitForMatch',
  matchmaking: 'acceptChallenge challenge dropChallenge leavePool listChallenges seekGame',
  tournaments: 'TournamentClient checkTournament shelfInZip',
};

const namesOf = async (entry) =>
  Object.keys(await import(entryPoints[`./${entry}`].replace('./dist/', '../../src/')));

test.each(Object.entries(RELEASED))(
  'fairgammon/%s keeps every name that a release showed',
  async (entry, names) => {
    expect(await namesOf(entry)).toEqual(expect.arrayContaining(names.split(/\s+/)));
  },
);

test.each(Object.keys(entryPoints).flatMap((path) => (path.endsWith('.json') ? [] : path.slice(2))))(
  'fairgammon/%s exports nothing that its section of the manual does not show',
  async (entry) => {
    const section = manual.split(/^## /m).find((text) => text.includes(`\`fairgammon/${entry}\``));
    const shown = section
      .match(/```.*?```|`.*?`/gs)
      .join()
      .split(/\W+/);
    expect((await namesOf(entry)).filter((name) => !shown.includes(name))).toEqual([]);
  },
);
