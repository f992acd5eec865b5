import { useSite } from '../ui/site.js';

/** The single file can ask no server, so it is given the address as it is downloaded. */
export function withSupportAddress(html: string): string {
  const address = encodeURIComponent(useSite.getState().supportAddress ?? '');
  return html.replace('data-support=""', `data-support="${address}"`);
}

export function readSupportAddressOfFile(): void {
  useSite.setState({
    supportAddress: decodeURIComponent(document.documentElement.dataset.support ?? '') || null,
  });
}
