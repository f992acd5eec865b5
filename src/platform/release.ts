import { readFileSync } from 'node:fs';
import { packageFile } from './package-file.js';

export const { description: DESCRIPTION, version: VERSION }: { description: string; version: string } =
  JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));
