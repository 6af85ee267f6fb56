/** A tab resumes its own seat by itself. A new tab is offered the browser's last one. */

export type Seat = { token: string; name: string };

const KEY = 'party:seat';

function read(storage: Storage): Seat | undefined {
  const saved = storage.getItem(KEY);
  return saved ? (JSON.parse(saved) as Seat) : undefined;
}

export const seatOfTab = (): Seat | undefined => read(sessionStorage);
export const seatOfBrowser = (): Seat | undefined => read(localStorage);

export function rememberSeat(seat: Seat | undefined): void {
  for (const storage of [sessionStorage, localStorage]) {
    if (seat) storage.setItem(KEY, JSON.stringify(seat));
    else storage.removeItem(KEY);
  }
}
