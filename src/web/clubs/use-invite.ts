import { useLocationProperty } from 'wouter/use-browser-location';
import { secretsInAddress } from '../online/links.js';

/** The invitation in the address. A link that is opened over its own page changes only the fragment. */
export function useInvite(): string | undefined {
  return useLocationProperty(() => secretsInAddress().invite ?? '') || undefined;
}
