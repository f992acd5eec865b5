import { stringify } from 'safe-stable-stringify';
import { type Phrase, phrase, say } from '../../../../api/audit-wording/phrase.js';
import type { Difference, Version } from '../../../../api/dispute.js';
import type { ChainedEvent } from '../../../../game/protocol/index.js';
import type { LogRow } from '../stored-log.js';
import { tellEvent } from '../timeline.js';
import type { Evidence } from './player-files.js';

/** The fields of an event that another lacks or has otherwise. The hash only follows from the others. */
function ownFields(event: ChainedEvent, other: ChainedEvent): [string, unknown][] {
  const others = new Map(Object.entries(other));
  return Object.entries(event).filter(
    ([name, value]) => name !== 'hash' && stringify(value) !== stringify(others.get(name)),
  );
}

function versionOf(file: string, event: ChainedEvent, other: ChainedEvent): Version {
  const phrases: Phrase[] = [tellEvent(event)];
  // Words leave some fields out, such as the time.
  if (say(phrases) === say(tellEvent(other)))
    phrases.push(phrase('verbatim', { text: stringify(Object.fromEntries(ownFields(event, other))) }));
  return { file, text: say(phrases), phrases };
}

/** Compares what the events say, and not their hashes, which would tell an admin nothing. */
export function firstDifference(
  serverFile: string,
  rows: readonly LogRow[],
  { eventFiles }: Evidence,
): Difference | null {
  for (const { seq, event: ours } of rows) {
    if (!ours || seq === null) continue;
    for (const { file, events } of eventFiles) {
      const theirs = events[seq - 1];
      if (!theirs || ownFields(ours, theirs).length + ownFields(theirs, ours).length === 0) continue;
      return { seq, server: versionOf(serverFile, ours, theirs), player: versionOf(file, theirs, ours) };
    }
  }
  return null;
}
