import { readdirSync, readFileSync } from 'node:fs';

interface Suite {
  /** Of `test`. */
  readonly folders: readonly string[];
  /** Matches the full names of its tests. */
  readonly names?: RegExp;
  /** Matches the text of its files, so that it need not load the others. */
  readonly files?: RegExp;
}

const NODE_FOLDERS = ['unit', 'integration', 'operations'];
const UNMARKED = /^(?!.*@(postgres|programs|training|soak))/s;

/**
 * What each command runs: `npm test` is `node`, and any other is `npm run test:NAME`.
 * A test that needs more than Node says so in its name, or in that of its `describe`. So does one of the soak suite,
 * which sweeps through many random cases or kills processes.
 */
export const SUITES: Readonly<Record<string, Suite>> = {
  node: { folders: ['unit', 'integration'], names: UNMARKED },
  // These run the real command or work on data directories, and so cannot share a booted database.
  operations: { folders: ['operations'], names: UNMARKED },
  postgres: { folders: NODE_FOLDERS, names: /@postgres/, files: /@postgres|\bKINDS\b|describeOnNodes/ },
  programs: { folders: NODE_FOLDERS, names: /@programs/, files: /@programs/ },
  training: { folders: NODE_FOLDERS, names: /@training/, files: /@training/ },
  browser: { folders: ['browser'] },
  soak: { folders: [...NODE_FOLDERS, 'soak'], names: /@soak/, files: /@soak/ },
};

export function testFilesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => `${folder}/${path.replaceAll('\\', '/')}`)
    .filter((path) => /\.test\.\w+$/.test(path));
}

function hasFile({ folders, files }: Suite, path: string): boolean {
  const isInFolder = folders.some((folder) => path.startsWith(`test/${folder}/`));
  return isInFolder && (files?.test(readFileSync(path, 'utf8')) ?? true);
}

/** With no suite, all of them. */
export function filesOf(suite?: Suite): string[] {
  return testFilesIn('test').filter((path) => !suite || hasFile(suite, path));
}

/** The names of the suites that run this test. There must be exactly one. */
export function suitesOf(path: string, fullName: string): string[] {
  return Object.keys(SUITES).filter(
    (name) => (SUITES[name].names?.test(fullName) ?? true) && hasFile(SUITES[name], path),
  );
}
