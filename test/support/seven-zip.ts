import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** 7-Zip in a folder of its own, for one test. */
export function sevenZip({ skip, onTestFinished }) {
  skip(spawnSync('7z').error !== undefined, '7z is not installed');
  const cwd = mkdtempSync(join(tmpdir(), 'fairgammon-7z-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  return {
    run: (...words) => execFileSync('7z', [...words, '-y'], { cwd }),
    write: (name, bytes) => writeFileSync(join(cwd, name), bytes),
    read: (name) => readFileSync(join(cwd, name)),
  };
}
