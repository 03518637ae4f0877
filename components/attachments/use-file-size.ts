import { useFormatter } from 'next-intl';

const KB = 1024;
const MB = 1024 * KB;

export function useFileSize(): (bytes: number) => string {
  const format = useFormatter();
  return (bytes) =>
    bytes >= MB
      ? format.number(bytes / MB, { style: 'unit', unit: 'megabyte', maximumFractionDigits: 1 })
      : format.number(Math.ceil(bytes / KB), { style: 'unit', unit: 'kilobyte' });
}
