import { useEffect } from 'react';

const SMALLEST_PX = 12;
/** The largest type, as a share of the screen's width. */
const LARGEST = 0.0125;
const TURN_MS = 12_000;

const root = document.documentElement;

function fits(): boolean {
  const wide = [...document.querySelectorAll('.sideways')];
  return root.scrollHeight <= innerHeight && wide.every((one) => one.scrollWidth <= one.clientWidth + 1);
}

function fitType(): void {
  for (let size = Math.max(16, Math.round(innerWidth * LARGEST)); size >= SMALLEST_PX; size--) {
    root.style.fontSize = `${size}px`;
    if (fits()) return;
  }
}

function turnPage(): void {
  const isAtEnd = scrollY + innerHeight >= root.scrollHeight - 1;
  scrollTo({ top: isAtEnd ? 0 : scrollY + 0.9 * innerHeight });
}

/** Nobody scrolls a screen on the wall. Its type shrinks until all fits, and what still does not is shown in turns. */
export function useWall(isWall: boolean): void {
  useEffect(() => {
    if (!isWall) return undefined;
    const observer = new MutationObserver(fitType);
    observer.observe(document.body, { childList: true, subtree: true });
    addEventListener('resize', fitType);
    void document.fonts.ready.then(() => root.style.fontSize && fitType());
    fitType();
    const timer = setInterval(turnPage, TURN_MS);
    return () => {
      observer.disconnect();
      removeEventListener('resize', fitType);
      clearInterval(timer);
      root.style.fontSize = '';
    };
  }, [isWall]);
}
