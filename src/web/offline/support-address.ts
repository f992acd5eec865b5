import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { getSite } from '../../client/api.js';

/** Remembered, because it is wanted most where there is no network. */
export const useSupport = create(
  persist((): { readonly address: string | null } => ({ address: null }), {
    name: 'fairgammon-support',
    version: 1,
  }),
);

/** With no answer from the server, the remembered address stands. */
export async function askSupportAddress(): Promise<void> {
  const site = await getSite(location.origin).catch(() => undefined);
  if (site) useSupport.setState({ address: site.supportAddress });
}

/** The single file can ask no server, so it is given the address as it is downloaded. */
export function withSupportAddress(html: string): string {
  const address = encodeURIComponent(useSupport.getState().address ?? '');
  return html.replace('data-support=""', `data-support="${address}"`);
}

export function readSupportAddressOfFile(): void {
  useSupport.setState({
    address: decodeURIComponent(document.documentElement.dataset.support ?? '') || null,
  });
}
