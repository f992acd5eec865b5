import { type ComponentType, createContext, type ReactNode, Suspense, use } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import type { DefaultParams } from 'wouter';
import type { MatchView } from '../sdk/view.js';
import { ErrorNotice } from './ui/notice.js';

/** The places in the core's pages that an extension may fill, and what it is told in each. */
export interface Slots {
  /** Among the header's links, after Play. Fill it with a `NavLink`. */
  readonly navigation: object;
  /** In the header of every page, beside Settings. What must go on across pages lives here too. */
  readonly header: object;
  /** Among the ways to play. Fill it with a link of the class `way`. */
  readonly ways: object;
  /** Among the lists of matches on the first screen. */
  readonly lists: object;
  /** Beside the Mute button of a seated player's chat. */
  readonly chat: { readonly view: MatchView; readonly token: string };
  /** On the first screen, under the ways to play. */
  readonly home: object;
  /** On the result of an online match, under the verdict. */
  readonly result: { readonly view: MatchView };
}

/** Checks a kind of file that the core does not know. If one is among the files, it gives what shows the verdict. */
export type Checker = (
  files: readonly File[],
) => Promise<ComponentType<{ readonly pins: string }> | undefined>;

/** What a capability adds to the app. Make each component `lazy`, or the first screen loads it. */
export interface Extension {
  /** By path, as wouter writes one: `/members/:name`. */
  readonly pages?: Readonly<Record<string, ComponentType<{ params: DefaultParams }>>>;
  /** Loaded with the Verify page, which asks it about the files that are there. */
  readonly checker?: () => Promise<Checker>;
  readonly slots?: { readonly [Name in keyof Slots]?: ComponentType<Slots[Name]> };
}

export const Extensions = createContext<readonly Extension[]>([]);

/** What the extensions put in one place. One that is slow or broken leaves the page around it working. */
export function Slot<Name extends keyof Slots>(props: { name: Name; given: Slots[Name] }): ReactNode {
  return [...use(Extensions).entries()].map(([index, { slots }]) => {
    const Filling: ComponentType<Slots[Name]> | undefined = slots?.[props.name];
    return (
      Filling && (
        <ErrorBoundary key={index} FallbackComponent={ErrorNotice}>
          <Suspense>
            <Filling {...props.given} />
          </Suspense>
        </ErrorBoundary>
      )
    );
  });
}
