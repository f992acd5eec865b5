import * as z from 'zod';
import {
  chainedEventForm,
  chainedEventSchema,
  clientFrameSchema,
  serverFrameSchema,
} from '../../src/game/protocol/index.js';
import { receiptSchema } from '../../src/game/record/receipt.js';
import { makeVectors } from './vectors.js';

/** As a reader takes them, so that fields which a later version adds are allowed. */
function schemaOf(title: string, schema: z.ZodType): object {
  const json = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      if (zodSchema === chainedEventSchema) jsonSchema.$ref = 'event.schema.json';
    },
  });
  return { title, ...json };
}

/** The files for clients in other languages, by path. */
export async function makeSpecs(): Promise<Record<string, string>> {
  const specs = {
    'event.schema': schemaOf("An event of a match's chain", chainedEventForm),
    'client-frame.schema': schemaOf('A frame that a client sends', clientFrameSchema),
    'server-frame.schema': schemaOf('A frame that the server sends', serverFrameSchema),
    'receipt.schema': schemaOf('A receipt', receiptSchema),
    vectors: await makeVectors(),
  };
  return Object.fromEntries(
    Object.entries(specs).map(([name, spec]) => [
      `docs/specs/${name}.json`,
      `${JSON.stringify(spec, null, 2)}\n`,
    ]),
  );
}
