/** Longer than a double tap, and than a finger needs to stop on its way down. */
const GUARD_MS = 500;
/** A checker's step can be undone, so a quick player may make it at once. */
const CONTROLS = 'button:not([data-place]), a, summary';

function controlsOf(node: Node): HTMLElement[] {
  const element = node instanceof Element ? node : node.parentElement;
  const around = element?.closest<HTMLElement>(CONTROLS);
  if (around) return [around];
  return node instanceof Element ? [...node.querySelectorAll<HTMLElement>(CONTROLS)] : [];
}

/**
 * A `ref`. A control that appears in this element, or changes its words, takes no tap or click at first:
 * that one was meant for whatever was there before. Keys work at once, since they follow the focus.
 */
export function guardTaps(root: HTMLElement | null): (() => void) | undefined {
  if (!root) return undefined;
  const timers = new WeakMap<HTMLElement, ReturnType<typeof setTimeout>>();
  const guard = (control: HTMLElement): void => {
    control.style.pointerEvents = 'none';
    clearTimeout(timers.get(control));
    timers.set(
      control,
      setTimeout(() => control.style.removeProperty('pointer-events'), GUARD_MS),
    );
  };
  const observer = new MutationObserver((changes) =>
    changes
      .flatMap(({ type, target, addedNodes }) => (type === 'childList' ? [...addedNodes] : [target]))
      .flatMap(controlsOf)
      .forEach(guard),
  );
  controlsOf(root).forEach(guard);
  observer.observe(root, { subtree: true, childList: true, characterData: true });
  return () => observer.disconnect();
}
