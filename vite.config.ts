import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { define } from './vite.engine.js';
import { installable } from './vite.pwa.js';

/**
 * The first screen carries the name of every file that it may preload. Only the way to a game is worth those bytes:
 * any other page finds its imports a round trip later.
 */
const NOT_PRELOADED =
  /\/(background|clubs|notice-bar|other-devices|recent-opponents|seed-text|(?!(match|offline|play|waiting)-page)[a-z-]+-page)-[\w-]+\.js$/;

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
    modulePreload: {
      polyfill: false,
      resolveDependencies: (file, imports) => (NOT_PRELOADED.test(file) ? [] : imports),
    },
    // The Content-Security-Policy allows no font or script in a data: address.
    assetsInlineLimit: 0,
  },
  server: { proxy: { '/api': { target: 'http://127.0.0.1:3000', ws: true } } },
});
