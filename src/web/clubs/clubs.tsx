import '../lobby/lobby.css';
import './clubs.css';
import type { ReactNode } from 'react';
import { Route, Switch } from 'wouter';
import { NotFound } from '../ui/not-found.js';
import { ClubPage } from './club-page.js';
import { ListPage } from './list-page.js';
import { NewClubPage } from './new-club-page.js';

/** Everything under /clubs. */
export default function Clubs(): ReactNode {
  return (
    <Switch>
      <Route path="/clubs" component={ListPage} />
      <Route path="/clubs/new" component={NewClubPage} />
      <Route path="/clubs/:id/:part?">{({ id, part }) => <ClubPage key={id} id={id} part={part} />}</Route>
      <Route>
        <NotFound />
      </Route>
    </Switch>
  );
}
