import { type ComponentType, lazy, type ReactNode, useState } from 'react';

export interface LoadedAhead<Module> {
  load(): Promise<Module>;
  /** One of the module's components. It suspends only if the module has yet to come. */
  part<Props extends object>(pick: (module: Module) => ComponentType<Props>): (props: Props) => ReactNode;
}

/**
 * Code that is fetched before it is shown. With `lazy` alone it would suspend even so,
 * and React keeps a fallback on the screen for at least 300 ms.
 */
export function loadAhead<Module>(importModule: () => Promise<Module>): LoadedAhead<Module> {
  let loaded: Module | undefined;
  const load = async (): Promise<Module> => {
    loaded = await importModule();
    return loaded;
  };
  return {
    load,
    part(pick) {
      const Late = lazy(async () => ({ default: pick(await load()) }));
      // biome-ignore lint/correctness/noComponentHookFactories: like `lazy`, it is called once, at the top of a module
      return function Part(props) {
        // Chosen once, since a change of component would lose its state.
        const [Component] = useState(() => (loaded ? pick(loaded) : Late));
        return <Component {...props} />;
      };
    },
  };
}
