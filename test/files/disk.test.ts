import { filesOnDisk } from './samples';
import { describeStorage } from './storage-suite';

describeStorage(
  () => ({}),
  async (instance) => filesOnDisk(instance, 'files'),
);
