import { useEffect } from 'react';
import { useLocation } from 'wouter';
import type { Appointment } from '../../sdk/host.js';
import { matchPath } from '../online/links.js';
import { takeSeat } from '../online/seats.js';
import { useAction } from '../ui/use-action.js';

/** Takes the player to the table once the pairing has its match. Gives what stood in the way, if anything did. */
export function useGoToTable(
  appointment: Appointment | undefined,
  token: string,
  onArrival?: () => void,
): unknown {
  const [, navigate] = useLocation();
  const { run, error } = useAction();
  const { match, seat } = appointment ?? {};
  useEffect(() => {
    if (!match || !seat) return;
    run(async () => {
      await takeSeat({ id: match, seat, token });
      navigate(matchPath(match) + location.search, { replace: true });
      onArrival?.();
    });
  }, [match, seat, token, run, navigate, onArrival]);
  return error;
}
