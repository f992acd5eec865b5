import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { type AccessPage as Entries, makeQuery } from '../protocol.js';
import { useAnswer } from './api.js';
import { Heading, Loaded, moment, OlderLink, Table } from './parts.js';

export function AccessPage(): ReactNode {
  const [query] = useSearchParams();
  const answer = useAnswer<Entries>(`/access-log${makeQuery({ before: query.get('before') ?? '' })}`);
  return (
    <>
      <Heading title="Access log">
        Every request of every admin, written before it is carried out. No admin can change it.
      </Heading>
      <Loaded answer={answer}>
        {({ entries, next }) => (
          <>
            <Table label="Requests" headings={['Time', 'Admin', 'Action', 'Asked for', 'Address']}>
              {entries.map(({ id, at, admin, address, action, detail }) => (
                <tr key={id}>
                  <td>{moment(at)}</td>
                  <td>{admin}</td>
                  <td>{action}</td>
                  <td className="prose">
                    <code>{detail === '{}' ? '' : detail}</code>
                  </td>
                  <td>{address}</td>
                </tr>
              ))}
            </Table>
            <OlderLink next={next} />
          </>
        )}
      </Loaded>
    </>
  );
}
