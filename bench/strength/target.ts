export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** A figure on the wrong side of its bound fails the command. */
export function reportTarget(measured: string, target: string, isMet: boolean): void {
  console.log(`${measured}; target ${target}: ${isMet ? 'met' : 'MISSED'}`);
  if (!isMet) process.exitCode = 1;
}
