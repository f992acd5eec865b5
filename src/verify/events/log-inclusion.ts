import type { CheckedHistory } from '../../game/record/checked-history.js';
import { checkInclusion } from '../../game/record/public-log/inclusion.js';
import type { EventFile } from '../input/event-file.js';
import { type Message, message } from '../report/messages.js';
import type { LogEntry } from '../report/report.js';

/** What the receipts show of the public log. None of it moves the verdict. */
export async function inclusionIn(
  { events }: CheckedHistory,
  eventFiles: readonly EventFile[],
): Promise<{ entry: LogEntry | null; warnings: Message<'warning'>[] }> {
  let entry: LogEntry | null = null;
  const warnings: Message<'warning'>[] = [];
  for (const { file, receipt } of eventFiles) {
    if (!receipt?.inclusion) continue;
    const { index, key } = receipt.inclusion;
    const checkpoint = await checkInclusion(receipt.inclusion, events);
    if (checkpoint) entry ??= { index, size: checkpoint.size, key };
    else warnings.push(message('warning', 'bad-inclusion', { file }));
  }
  return { entry, warnings };
}
