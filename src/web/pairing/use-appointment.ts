import type { SWRResponse } from 'swr';
import type { Paired } from '../../api/matchmaking.js';
import { type Appointment, checkIn, getAppointment } from '../../sdk/host.js';
import { useLive } from '../news/use-live.js';
import { SERVER } from '../online/links.js';
import { useWakeLock } from '../table/use-wake-lock.js';

export interface TimedAppointment extends Appointment {
  /** The server's clock less this device's. */
  readonly skew: number;
  /** Why the player could not be checked in. */
  readonly refusal: unknown;
}

/** Follows a pairing. A player who is seated stays checked in while the page is open, in a hidden tab too. */
export function useAppointment(paired: Paired | null, isSeated: boolean): SWRResponse<TimedAppointment> {
  const { pairing = '', token = '' } = paired ?? {};
  const read = async (): Promise<TimedAppointment> => {
    const seat = { server: SERVER, pairing, token };
    // That the pairing is over is told better by its result.
    const refusal =
      isSeated &&
      (await checkIn(seat).then(
        () => undefined,
        (error) => error.code !== 'match-over' && error,
      ));
    const appointment = await getAppointment(seat);
    return { ...appointment, skew: Date.parse(appointment.now) - Date.now(), refusal };
  };
  const watch = { topic: `pairing:${pairing}`, ...(isSeated && { token }) };
  const response = useLive(paired && ['pairing', pairing, token, isSeated], read, [watch, 'me', 'notice'], {
    keepPreviousData: true,
  });
  const appointment = response.data?.id === pairing ? response.data : undefined;
  useWakeLock(paired !== null && !appointment?.result);
  return { ...response, data: appointment, error: response.error ?? (appointment?.refusal || undefined) };
}
