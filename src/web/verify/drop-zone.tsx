import { FileUp } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useText } from '../i18n.js';
import { verifyText } from './text.js';

interface DropZoneProps {
  onFiles(files: File[]): void;
  /** The words of a page that takes a single file. */
  readonly one?: { readonly title: string; readonly hint: string };
}

/** Takes files that are picked, or dropped anywhere on the page: a near miss would otherwise open the file instead. */
export function DropZone({ onFiles, one }: DropZoneProps): ReactNode {
  const t = useText(verifyText);
  const [isOver, setIsOver] = useState(false);
  const onDrag = useEffectEvent((event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setIsOver(event.type === 'dragover');
    if (event.type === 'drop') onFiles([...event.dataTransfer.files]);
  });
  useEffect(() => {
    const leaving = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, onDrag, { signal: leaving.signal });
    return () => leaving.abort();
  }, []);

  return (
    <label className="drop-zone" data-over={isOver}>
      <FileUp />
      <b>{one?.title ?? t('dropFiles')}</b>
      <span className="muted small">{one?.hint ?? t('whichFiles')}</span>
      <input
        type="file"
        multiple={!one}
        className="visually-hidden"
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // So that a file that was removed can be picked again.
          target.value = '';
        }}
      />
    </label>
  );
}
