import type { ReactNode } from 'react';
import { en } from '@/messages/en';
import type { Texts, WithTexts } from './texts';

const TEXTS: Texts = { locale: 'en', messages: en, reword: (text) => text };

export const English = ({ children }: WithTexts): ReactNode => children(TEXTS);
