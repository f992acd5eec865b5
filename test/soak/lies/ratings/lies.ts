import { makeLeaf } from '../../../../src/game/record/public-log/inclusion.js';
import { leafOf, withOtherLoser } from '../site/forger.js';
import { bytesOf } from '../site/site.js';
import { tablesOf } from './stand-in.js';

const results = ({ entries }) => entries.filter(({ type }) => type === 'result');

function entryFor({ events }, index) {
  const [{ terms }] = events;
  return {
    type: 'result',
    match: terms.id,
    number: terms.number,
    index,
    previous: events.at(-2).hash,
    ending: events.at(-1),
  };
}

/** Puts a match into the log and the entries, in the place of another or at the end. */
function enter(story, record, old?) {
  const entry = entryFor(record, old?.index ?? story.leaves.length);
  story.leaves[entry.index] = leafOf(record);
  story.entries.splice(old ? story.entries.indexOf(old) : story.entries.length, 1, entry);
  return entry;
}

function editTables(story, edit) {
  story.tableEdits.push(edit);
}

/** Each changes the site's story. `story.lawful` takes the matches that it has made up without a flaw. */
export const LIES = {
  'bends a field of a table': (chance, story) =>
    editTables(story, (tables) =>
      chance.bend(chance.of([tables.table.backgammon, tables.leaders.backgammon, tables.profile].flat())),
    ),

  'drops, repeats or moves a row': (chance, story) =>
    editTables(story, ({ table, leaders, profile }) => {
      const lists = [...Object.values(table), leaders.backgammon, profile];
      const rows = chance.of(lists);
      const taken = rows.splice(chance.below(rows.length), 1);
      for (let copies = chance.below(3); copies > 0; copies--) {
        const into = chance.is(0.7) ? rows : chance.of(lists);
        into.splice(chance.below(into.length + 1), 0, ...taken);
      }
    }),

  'adds a row of a newcomer': (chance, story) =>
    editTables(story, (tables) => {
      const row = {
        member: 99,
        variant: 'backgammon',
        rating: 1500,
        deviation: 200,
        at: 0,
        played: 0,
        won: 0,
        bot: false,
        entry: 0,
        ranked: false,
      };
      chance.of([tables.table, tables.leaders]).backgammon.push(row);
    }),

  'counts few entries at first, and shows the tables of then'(chance, story) {
    const few = chance.of([0, chance.below(story.entries.length)]);
    story.shown = ({ tables }) => (tables === 0 ? few : story.entries.length);
    editTables(story, (tables) => Object.assign(tables, tablesOf(story.entries.slice(0, few), story.member)));
  },

  'bends a field of an entry': (chance, story) => chance.bend(chance.of(story.entries)),

  'repeats or moves an entry'(chance, { entries }) {
    const [entry] = entries.splice(chance.below(entries.length), 1);
    for (let copies = 1 + chance.below(2); copies > 0; copies--)
      entries.splice(chance.below(entries.length + 1), 0, entry);
  },

  'leaves a result out'(chance, story) {
    const entry = chance.of([results(story).at(-1), chance.of(results(story))]);
    story.entries.splice(story.entries.indexOf(entry), 1);
    if (chance.is(0.5)) return;
    story.leaves.splice(entry.index, 1);
    for (const later of results(story)) if (later.index > entry.index) later.index--;
    if (chance.is(0.5)) delete story.records[entry.match];
  },

  'remakes the log'(chance, story) {
    const index = story.leaves.findIndex((_, at) => !results(story).some((entry) => entry.index === at));
    story.leaves[index] = makeLeaf({ match: 77, seq: 5, hash: chance.hex() });
  },

  'logs a win that has no match'(chance, story, forger) {
    const model = chance.of(results(story));
    const [created, ...rest] = story.records[model.match].events;
    const terms = {
      ...created.terms,
      id: chance.of([model.match, chance.hex().slice(0, 32)]),
      number: 100 + story.leaves.length,
    };
    enter(story, forger.seal([{ ...created, terms }, ...rest]));
  },

  'logs a result that contradicts its ending'(chance, story, forger) {
    const old = chance.of(results(story));
    const { events } = story.records[old.match];
    const { result } = events.at(-1);
    Object.assign(
      result,
      chance.of([
        { white: result.black, black: result.white },
        { length: 1 },
        { winner: withOtherLoser(events).at(-1).result.winner },
      ]),
    );
    const record = forger.seal(events);
    if (chance.is(0.5)) story.records[old.match] = record;
    enter(story, record, old);
  },

  async 'plays a match again, with the other loser'(chance, story, forger) {
    const old = chance.of(results(story));
    const isFlawless = story.isLawful(story.records[old.match]);
    story.records[old.match] = await forger.restage(withOtherLoser(story.records[old.match].events));
    if (isFlawless) story.lawful.push(structuredClone(story.records[old.match]));
    enter(story, story.records[old.match], old);
  },

  async 'makes up a whole match'(chance, story, forger) {
    const model = story.records[chance.of(results(story).slice(1)).match];
    const [created, ...rest] = model.events;
    const terms = { ...created.terms, id: chance.hex().slice(0, 32), number: 100 + story.leaves.length };
    story.records[terms.id] = await forger.restage([{ ...created, terms }, ...rest]);
    if (story.isLawful(model)) story.lawful.push(structuredClone(story.records[terms.id]));
    enter(story, story.records[terms.id]);
  },

  'bends a field of a record': (chance, story) => chance.bend(story.records[chance.of(results(story)).match]),

  'adds a correction'(chance, { entries, member }) {
    const correction = {
      type: 'correction',
      member,
      variant: 'backgammon',
      points: -50,
      reason: 'made up',
      at: 0,
    };
    entries.splice(chance.below(entries.length + 1), 0, correction);
  },
};

/** Each changes what a user has kept. The forger has the user's keys. */
export const EDITS = {
  'bends a field of a receipt': (chance, { receipts }) => chance.bend(chance.of(receipts)),

  'loses a receipt, or its end'(chance, { receipts }) {
    const bytes = bytesOf(receipts.splice(chance.below(receipts.length), 1)[0]);
    if (chance.is(0.5)) receipts.push(bytes.subarray(0, chance.below(bytes.length)));
  },

  'cuts a receipt short'(chance, { receipts }) {
    const receipt = chance.of(receipts);
    receipt.events.length = chance.below(receipt.events.length);
    if (chance.is(0.5)) receipt.heads = receipt.heads.filter(({ seq }) => seq <= receipt.events.length);
  },

  async 'makes up a receipt'(chance, { receipts }, forger) {
    const receipt = chance.of(receipts);
    const [created, ...rest] = withOtherLoser(receipt.events);
    const id = chance.is(0.5) ? receipt.match : chance.hex().slice(0, 32);
    const { events, heads } = await forger.restage([
      { ...created, terms: { ...created.terms, id } },
      ...rest,
    ]);
    const kept = chance.of([heads, [], receipt.heads, [...receipt.heads, ...heads]]);
    Object.assign(receipt, { match: id, events, heads: kept, commands: undefined });
  },

  'names another match in a receipt'(chance, { receipts }) {
    chance.of(receipts).match = chance.of([chance.hex().slice(0, 32), chance.of(receipts).match]);
  },

  'bends the mirror'(chance, { mirror }) {
    mirror.checkpoint = mirror.checkpoint.replace(/\n\d+\n/, `\n${chance.below(20)}\n`);
  },

  async 'makes up a mirror'(chance, kept, forger) {
    kept.mirror = await forger.checkpoint([makeLeaf({ match: 1, seq: 5, hash: chance.hex() })]);
  },
};
