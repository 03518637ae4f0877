import type { ReactNode } from 'react';
import { createReword } from '@/lib/console/i18n/reword';
import { ja } from '@/messages/ja';
import errors from '@/messages/ja/errors.json';
import type { Texts, WithTexts } from './texts';

const TEXTS: Texts = { locale: 'ja', messages: ja, reword: createReword('ja', errors) };

export const Japanese = ({ children }: WithTexts): ReactNode => children(TEXTS);
