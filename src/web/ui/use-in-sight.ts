import { type RefObject, useEffect, useState } from 'react';

/** Whether most of an element is inside the window. */
export function useInSight(element: RefObject<Element | null>): boolean {
  const [isInSight, setIsInSight] = useState(false);
  useEffect(() => {
    const threshold = 0.9;
    const observer = new IntersectionObserver(
      (changes) => setIsInSight((changes.at(-1)?.intersectionRatio ?? 0) >= threshold),
      { threshold },
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return isInSight;
}
