// The filters hold instants, while people pick days of their own time zone.

export function dayOf(moment: string | Date): string {
  if (typeof moment === 'string' && !moment.includes('T')) return moment;
  const date = new Date(moment);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function startOf(day: string): string {
  return new Date(`${day}T00:00:00`).toISOString();
}

export function endOf(day: string): string {
  return new Date(`${day}T23:59:59.999`).toISOString();
}

/** The start of a span of days that ends today. */
export function startOfLastDays(count: number): string {
  const date = new Date();
  date.setDate(date.getDate() - count + 1);
  return startOf(dayOf(date));
}
