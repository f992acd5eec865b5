import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { define } from './vite.engine.js';
import { installable } from './vite.pwa.js';

export default defineConfig({
  root: 'src/web',
  define,
  plugins: [react(), installable()],
  resolve: { alias: { './default-store.js': './default-store.browser.js' } },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    rolldownOptions: {
      input: ['src/web/index.html', 'src/web/admin.html'],
      // The rules are pure, so a page loads only those that it uses, and not all that their index names.
      treeshake: { moduleSideEffects: [{ test: /src[\\/]game[\\/]rules[\\/]/, sideEffects: false }] },
    },
    // A browser that cannot preload modules only loads them a little later.
    modulePreload: { polyfill: false },
    // The Content-Security-Policy allows no font or script in a data: address.
    assetsInlineLimit: 0,
  },
  server: { proxy: { '/api': { target: 'http://127.0.0.1:3000', ws: true } } },
});
