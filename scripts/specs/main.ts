import { writeFile } from 'node:fs/promises';
import { makeSpecs } from './specs.js';

for (const [path, contents] of Object.entries(await makeSpecs())) await writeFile(path, contents);
