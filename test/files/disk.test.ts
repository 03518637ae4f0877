import { storedFiles } from './samples';
import { describeStorage } from './storage-suite';

describeStorage(() => ({}), storedFiles);
