import { byFile } from '../by-file';

export const zhTW = byFile(
  import.meta.glob(['./*.json', '!./errors.json'], { eager: true, import: 'default' }),
);
