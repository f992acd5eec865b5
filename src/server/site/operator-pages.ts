import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { PAGE_BYTES, type Page, type PageFault, type PageName, pageFaultText } from '../../api/pages.js';
import { decodeText } from '../../formats/decode.js';
import { PAGE_NAMES } from '../../game/protocol/index.js';
import { LANGUAGES, type Language, translate } from '../../platform/translate.js';
import { reuseFor } from '../node/reuse.js';
import type { Services } from '../services.js';
import { FILE_NAME, renderMarkdown } from './markdown.js';
import { privacyStatement } from './privacy-statement.js';

/** An edit shows within this time. */
export const LOOK_EVERY_MS = 5000;
const LOOKS_MEANT = /^[^.~].*\.(md|markdown|txt)$/;

type Read = { readonly html: string } | Pick<PageFault, 'fault'>;

interface Folder {
  readonly pages: readonly (Page & { readonly name: string })[];
  readonly faults: readonly PageFault[];
}

function render(bytes: Uint8Array): Read {
  const text = decodeText(bytes);
  return text === undefined ? { fault: 'not-unicode' } : { html: renderMarkdown(text) };
}

/** The Markdown files in `PAGES_DIR`. One that cannot be shown is passed over, and reported. */
export class OperatorPages {
  readonly #services: Pick<Services, 'config' | 'log' | 'steadyClock'>;
  readonly #privacy = new Map<Language, Page>();
  /** By the name of the file. Each is rendered again only when it has changed. */
  readonly #rendered = new Map<string, { stamp: string; read: Read }>();
  readonly #folder: () => Promise<Folder>;
  #logged: readonly string[] = [];

  constructor(services: Pick<Services, 'config' | 'log' | 'steadyClock'>) {
    this.#services = services;
    this.#folder = reuseFor(services.steadyClock, LOOK_EVERY_MS, () => this.#look());
  }

  async names(): Promise<PageName[]> {
    const { pages } = await this.#folder();
    return PAGE_NAMES.filter((name) => name === 'privacy' || pages.some((page) => page.name === name));
  }

  /** The operator's own words in another language come before ours. */
  async find(name: PageName, language: Language): Promise<Page | undefined> {
    const forms = (await this.#folder()).pages.filter((page) => page.name === name);
    const inLanguage = (wanted: Language | null): Page | undefined =>
      forms.find((page) => page.language === wanted);
    const own = inLanguage(language) ?? inLanguage(null) ?? forms[0];
    return own ?? (name === 'privacy' ? this.#builtInPrivacy(language) : undefined);
  }

  async faults(): Promise<readonly PageFault[]> {
    return (await this.#folder()).faults;
  }

  #builtInPrivacy(language: Language): Page {
    const page = this.#privacy.get(language) ?? {
      html: renderMarkdown(privacyStatement(this.#services.config, language)),
      language,
    };
    this.#privacy.set(language, page);
    return page;
  }

  async #look(): Promise<Folder> {
    const { PAGES_DIR } = this.#services.config;
    const pages: Folder['pages'][number][] = [];
    const faults: PageFault[] = [];
    const files = await readdir(PAGES_DIR).catch(({ code }) => {
      if (code !== 'ENOENT') faults.push({ file: PAGES_DIR, fault: 'unreadable' });
      return [];
    });
    for (const file of files.sort()) {
      const [, name, suffix] = FILE_NAME.exec(file.toLowerCase()) ?? [];
      if (!name) {
        if (LOOKS_MEANT.test(file.toLowerCase())) faults.push({ file, fault: 'misnamed' });
        continue;
      }
      const language = LANGUAGES.find((known) => known === suffix) ?? null;
      const read = await this.#read(file).catch((): Read => ({ fault: 'unreadable' }));
      if ('fault' in read) faults.push({ file, ...read });
      else if (read.html !== '') pages.push({ name, language, ...read });
    }
    this.#logNew(faults);
    return { pages, faults };
  }

  async #read(file: string): Promise<Read> {
    const path = join(this.#services.config.PAGES_DIR, file);
    const info = await stat(path);
    if (!info.isFile()) return { fault: 'unreadable' };
    if (info.size > PAGE_BYTES) return { fault: 'too-large' };
    const [known, stamp] = [this.#rendered.get(file), `${info.size} ${info.ctimeMs}`];
    const read = known?.stamp === stamp ? known.read : render(await readFile(path));
    this.#rendered.set(file, { stamp, read });
    return read;
  }

  #logNew(faults: readonly PageFault[]): void {
    const sentences = faults.map(({ file, fault }) =>
      translate(pageFaultText, { code: fault, values: { file } }),
    );
    for (const sentence of sentences) if (!this.#logged.includes(sentence)) this.#services.log.warn(sentence);
    this.#logged = sentences;
  }
}
