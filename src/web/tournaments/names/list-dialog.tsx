import './names.css';
import { type ReactNode, useState } from 'react';
import { LIST_CHARACTERS } from '../../../api/tournaments.js';
import { decodeText } from '../../../formats/decode.js';
import { type Reading, readList } from '../../../formats/name-list.js';
import { useText } from '../../i18n.js';
import { Dialog } from '../../ui/dialog.js';
import { TextError } from '../../ui/error-text.js';
import { Form } from '../../ui/form.js';
import { ErrorNotice } from '../../ui/notice.js';
import { useAction } from '../../ui/use-action.js';
import type { ViewProps } from '../parts.js';
import { ListPreview } from './list-preview.js';
import { listText, worded } from './text.js';

async function textOf(file: File): Promise<string> {
  const fault = (code: string): TextError =>
    new TextError(listText, { code, values: { most: LIST_CHARACTERS } });
  if (file.size > 4 * LIST_CHARACTERS) throw fault('tooLong');
  const text = decodeText(new Uint8Array(await file.arrayBuffer()));
  if (text === undefined) throw fault('notText');
  if (text.length > LIST_CHARACTERS) throw fault('tooLong');
  return text;
}

/** The list is read on the device. Only the names that the organiser confirms are sent. */
export default function ListDialog({ view, onClose }: ViewProps & { onClose(): void }): ReactNode {
  const t = useText(listText);
  const [text, setText] = useState('');
  const [reading, setReading] = useState<Reading>();
  const opening = useAction();
  const read = async (list: string): Promise<void> => {
    setText(list);
    try {
      if (list.length > LIST_CHARACTERS) throw new Error(t('tooLong', { most: LIST_CHARACTERS }));
      setReading(readList(list));
    } catch (error) {
      throw worded(error);
    }
  };
  return (
    <Dialog title={t(reading ? 'check' : 'title')} onClose={onClose}>
      {reading ? (
        <ListPreview
          view={view}
          text={text}
          likeliest={reading}
          onBack={() => setReading(undefined)}
          onDone={onClose}
        />
      ) : (
        <Form action={t('read')} onSubmit={() => read(text)}>
          <p className="muted">{t('hint')}</p>
          <textarea
            className="input"
            aria-label={t('names')}
            rows={8}
            required
            data-autofocus
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
          <label className="field">
            <span className="label">{t('file')}</span>
            <input
              className="input"
              type="file"
              accept=".csv,.tsv,.txt,text/csv,text/plain"
              onChange={({ target }) => {
                const [file] = target.files ?? [];
                if (file) opening.run(() => textOf(file).then(read));
                target.value = '';
              }}
            />
          </label>
          <ErrorNotice error={opening.error} />
        </Form>
      )}
    </Dialog>
  );
}
