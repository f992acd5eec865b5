const EVERY_MS = { terminal: 200, elsewhere: 10_000 };

export interface ProgressMeter {
  show(text: string): void;
  clear(): void;
}

/** On stderr: one line that is rewritten on a terminal, and a line now and then in a log. */
export function progressMeter(): ProgressMeter {
  const { stderr } = process;
  let shownAt = performance.now();
  return {
    show(text) {
      if (performance.now() - shownAt < EVERY_MS[stderr.isTTY ? 'terminal' : 'elsewhere']) return;
      shownAt = performance.now();
      stderr.write(`${text}${stderr.isTTY ? '\r' : '\n'}`);
    },
    clear: () => stderr.isTTY && stderr.clearLine(0),
  };
}
