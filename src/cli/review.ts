import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { Command } from 'commander';
import { REVIEW_LIMITS, ReviewError, review } from '../engine/review/index.js';
import { EXIT_UNUSABLE_INPUT } from './exit-status.js';
import { progressMeter } from './progress-meter.js';
import { makeReviewText, readingNotes } from './review-text.js';
import { printable, printJson } from './terminal.js';

/** Reads only just past the limit, which is enough for `review` to refuse the file. */
function read(path: string): Promise<Buffer> {
  return buffer(createReadStream(path, { end: REVIEW_LIMITS.fileBytes })).catch((error: Error) => {
    throw new ReviewError('malformed', error.message);
  });
}

async function run(path: string, { json }: { json?: boolean }): Promise<void> {
  try {
    const meter = progressMeter();
    const result = review(await read(path), ({ done, total }) =>
      meter.show(`Reviewed ${done} of ${total} turns`),
    );
    meter.clear();
    if (json) printJson(result);
    else console.log(makeReviewText(result));
    if (json) for (const note of readingNotes(result)) console.error(note);
  } catch (error) {
    if (!(error instanceof ReviewError)) throw error;
    const { code, message, place } = error;
    if (json) printJson({ error: { code, message, ...place } });
    console.error(printable(`fairgammon: ${path}: ${message}`));
    process.exitCode = EXIT_UNUSABLE_INPUT;
  }
}

export function reviewCommand(): Command {
  return new Command('review')
    .description("rate a match's players, and tell luck from errors, as the built-in engine sees them")
    .argument('<path>', 'a .mat, .txt or .sgf match, a match record, a receipt, a log or a journal')
    .option('--json', 'print every turn, as one JSON object')
    .addHelpText('after', '\nExit status: 0, or 2 for input that cannot be used.')
    .action(run);
}
