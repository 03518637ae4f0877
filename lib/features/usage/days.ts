import { DAY_MS } from '../moments';
// Totals are kept by the day in UTC, written as 2030-01-31. The console uses this module too.

export const DEFAULT_DAYS = 30;
export const MAX_DAYS = 366;

/** Both ends are included. */
export interface DayRange {
  from: string;
  to: string;
}

const dayAt = (time: number): string => new Date(time).toISOString().slice(0, 10);

export function today(): string {
  return dayAt(Date.now());
}

export function addDays(day: string, count: number): string {
  return dayAt(Date.parse(day) + count * DAY_MS);
}

export function daysIn({ from, to }: DayRange): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
}

export function lastDays(count: number, to = today()): DayRange {
  return { from: addDays(to, 1 - count), to };
}
