import { byFile } from '../by-file';

export const ja = byFile(
  import.meta.glob(['./*.json', '!./errors.json'], { eager: true, import: 'default' }),
);
