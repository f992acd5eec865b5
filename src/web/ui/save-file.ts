/** Long enough for any browser to have begun the download. */
const KEEP_URL_MS = 60_000;

/** Hands the user a file that is already on this device. */
export function saveFile(name: string, content: string | Uint8Array): void {
  const bytes = typeof content === 'string' ? content : new Uint8Array(content);
  const link = document.createElement('a');
  // With a text type, browsers add ".txt" to names such as match.log.
  link.href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}
