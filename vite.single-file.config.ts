import { hash } from 'node:crypto';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import { define } from './vite.engine.js';

const FILE = 'fairgammon-offline.html';
const PLACE_OF_POLICY = '<!-- The build puts the Content-Security-Policy here. -->';

function hashOfInline(tag: 'script' | 'style', html: string): string {
  // The script comes first, and may itself mention a <style>.
  const rest = tag === 'style' ? html.slice(html.indexOf('</script>')) : html;
  const [, code] = new RegExp(`<${tag}\\b[^>]*>(.*?)</${tag}>`, 's').exec(rest) ?? [];
  if (code === undefined) throw new Error(`${FILE} has no inline <${tag}>.`);
  return `'sha256-${hash('sha256', code, 'base64')}'`;
}

/** Lets the file run its own script, style and worker, and load or send nothing. */
function forbidConnections(): Plugin {
  return {
    name: 'forbid-connections',
    enforce: 'post',
    generateBundle: {
      order: 'post',
      handler(_options, bundle) {
        const { 'index.html': page, ...others } = bundle;
        const leftOut = Object.keys(others);
        if (page?.type !== 'asset' || leftOut.length > 0) throw new Error(`${FILE} lacks ${leftOut}.`);
        const html = String(page.source);
        const policy = [
          "default-src 'none'",
          `script-src ${hashOfInline('script', html)} 'wasm-unsafe-eval'`,
          `style-src ${hashOfInline('style', html)}`,
          'worker-src blob:',
          'img-src data:',
          'font-src data:',
          "base-uri 'none'",
          "form-action 'none'",
        ].join('; ');
        const meta = `<meta http-equiv="Content-Security-Policy" content="${policy}" />`;
        delete bundle['index.html'];
        this.emitFile({ type: 'asset', fileName: FILE, source: html.replace(PLACE_OF_POLICY, meta) });
      },
    },
  };
}

export default defineConfig({
  root: 'src/web/offline/single-file',
  mode: 'single-file',
  define,
  plugins: [react(), viteSingleFile(), forbidConnections()],
  resolve: { alias: [{ find: /\?worker$/, replacement: '?worker&inline' }] },
  build: { outDir: '../../../../dist/web', emptyOutDir: false, modulePreload: false },
});
