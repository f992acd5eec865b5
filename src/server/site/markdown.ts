// The operator's Markdown as HTML that the content policy of the pages allows: no picture from elsewhere, and no `style`.
import MarkdownIt from 'markdown-it';
import { PAGE_NAMES } from '../../game/protocol/index.js';
import { LANGUAGES } from '../../platform/translate.js';

/** In lower case, since Windows ignores case. Notepad adds `.txt`, which Explorer then hides. */
export const FILE_NAME = new RegExp(
  `^(${PAGE_NAMES.join('|')})(?:\\.(${LANGUAGES.join('|')}))?\\.md(?:\\.txt)?$`,
);

const markdown = new MarkdownIt({ html: false, linkify: true });
const { escapeHtml } = markdown.utils;
const { rules } = markdown.renderer;

rules.th_open = () => '<th>';
rules.td_open = () => '<td>';

// A picture becomes its description, with a link to it if it is on the web and not already inside a link.
rules.image = (tokens, index, options, env, renderer) => {
  const source = String(tokens[index]?.attrGet('src'));
  const text = escapeHtml(renderer.renderInlineAsText(tokens[index]?.children ?? [], options, env));
  const isInLink =
    tokens.slice(0, index).findLast(({ type }) => type.startsWith('link_'))?.type === 'link_open';
  if (isInLink) return text || escapeHtml(source);
  return /^https?:/i.test(source)
    ? `<a href="${escapeHtml(source)}">${text || escapeHtml(source)}</a>`
    : text;
};

// A link to another of the files, as an editor's preview follows it, leads to that file's page.
rules.link_open = (tokens, index, options, _env, renderer) => {
  const [file = ''] = String(tokens[index]?.attrGet('href')).split('#');
  const [, page] = FILE_NAME.exec(file.replace(/^\.?\//, '').toLowerCase()) ?? [];
  if (page) tokens[index]?.attrSet('href', `/${page}`);
  return renderer.renderToken(tokens, index, options);
};

export function renderMarkdown(text: string): string {
  return markdown.render(text);
}
