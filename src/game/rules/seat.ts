export const SEATS = ['white', 'black'] as const;
export type Seat = (typeof SEATS)[number];
export type BySeat<T> = Readonly<Record<Seat, T>>;

export function opponentOf(seat: Seat): Seat {
  return seat === 'white' ? 'black' : 'white';
}

export function bySeat<T>(valueFor: (seat: Seat) => T): BySeat<T> {
  return { white: valueFor('white'), black: valueFor('black') };
}

export function withSeat<T>(values: BySeat<T>, seat: Seat, value: T): BySeat<T> {
  return seat === 'white' ? { white: value, black: values.black } : { white: values.white, black: value };
}
