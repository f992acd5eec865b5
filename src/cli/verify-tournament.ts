import type { Act } from '../game/tournament/events.js';
import type { TournamentReport } from '../verify/tournament/check.js';
import { type Failure, ON_WORD } from '../verify/tournament/findings.js';
import { printable, table } from './terminal.js';

function actLine(act: Act, names: readonly string[]): string {
  const entrant = 'entrant' in act ? act.entrant : 'winner' in act && act.winner;
  const what = [act.type, 'fixture' in act && act.fixture, entrant && names[entrant - 1]]
    .filter(Boolean)
    .join(' ');
  // The server pauses and prolongs too, after a drain or a restore, and the record does not say who did.
  return `On the word of the organiser or the server: ${what}: ${act.reason}`;
}

function failureLines({ subject, text, detail, signedBy }: Failure): string[] {
  const blame =
    signedBy.length > 0
      ? `This is signed by ${signedBy.join(', ')}. If the site has that key, the site is at fault.`
      : 'No signature shows who is at fault. If your copy may have been changed, download it again.';
  return [`${subject}: ${text}`, ...(detail ? [detail] : []), blame];
}

function findingLines(report: TournamentReport): string[] {
  const { matches, proved, names, isFinished, limits } = report;
  return [
    `The draw, every pairing and ${isFinished ? 'the standings' : 'every result'} follow from the record. Matches checked: ${matches}.`,
    `Proved by a receipt that you added: ${proved}. Without one, a server could have made a match up.`,
    ...(limits ? [limits.text] : []),
    ...report.warnings.map(({ subject, text }) => `Warning: ${subject}: ${text}`),
    ...(isFinished ? [] : ['The tournament was not played to its end.']),
    ...table(
      report.standings.map(({ place, name, division, moves }) => [
        ...(division ? [`Division ${division}`] : []),
        String(place),
        moves ? `${name} (goes ${moves})` : name,
      ]),
      '  ',
    ),
    ...report.receipts.map(({ subject, file }) => `Your receipt of ${subject}: ${file}`),
    ...report.acts.map((act) => actLine(act, names)),
    ...report.remarks.map(({ code, subject }) => `${ON_WORD[code]}: ${subject}`),
    "On the server's word: who the entrants are, and that it did not choose the last randomness of the draw.",
    ...(report.isDrawUnbound
      ? [
          "On the server's word: the secret and the randomness of the draw, which the matches of a version 1 record do not name.",
        ]
      : []),
    `Signed by: ${report.keys.join(', ')}`,
    ...report.logKeys.map((key) => `Public log: ${key}`),
  ];
}

export function makeTournamentText(report: TournamentReport): string {
  const { verdict, name, failure, limits } = report;
  const trust =
    !failure && limits?.code === 'classic' ? " (each player's own sequence is taken on trust)" : '';
  const lines = failure ? failureLines(failure) : findingLines(report);
  return [`${verdict.toUpperCase()}: ${name}${trust}`, ...lines].map(printable).join('\n');
}
