import { createTranslator } from 'next-intl';
import doctor from '@/messages/en/doctor.json';

/** For REST and the command. The console words a report again, in its reader's language. */
export const english = createTranslator({ locale: 'en', messages: doctor });
