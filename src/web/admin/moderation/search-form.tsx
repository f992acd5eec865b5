import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'wouter';
import { TextField } from '../../ui/fields.js';
import { Form } from '../../ui/form.js';

/** Keeps what is sought in the page's address, as `q`. */
export function SearchForm({
  action,
  ...field
}: {
  action: string;
  label: string;
  maxLength: number;
}): ReactNode {
  const [query, setQuery] = useSearchParams();
  const [typed, setTyped] = useState(query.get('q') ?? '');
  return (
    <div className="member-search">
      <Form action={action} onSubmit={async () => setQuery(typed.trim() ? { q: typed.trim() } : {})}>
        <TextField {...field} value={typed} onChange={setTyped} />
      </Form>
    </div>
  );
}
