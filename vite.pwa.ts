import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

/** Makes the app installable, and stores it for use with no network. */
export function installable(): Plugin[] {
  return VitePWA({
    strategies: 'injectManifest',
    srcDir: 'offline',
    filename: 'service-worker.ts',
    injectRegister: false,
    injectManifest: {
      globPatterns: ['index.html', 'assets/*'],
      rollupFormat: 'iife',
    },
    manifest: {
      name: 'Fairgammon',
      short_name: 'Fairgammon',
      description: 'Backgammon and long nardy, with dice that anyone can check.',
      theme_color: '#14453d',
      background_color: '#f5f0e6',
      icons: [
        { src: '/icons/192.png', sizes: '192x192', type: 'image/png' },
        { src: '/icons/512.png', sizes: '512x512', type: 'image/png' },
        { src: '/icons/maskable.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
      ],
      shortcuts: [{ name: 'Play the computer', url: '/offline' }],
    },
  });
}
