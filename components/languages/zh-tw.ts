import type { ReactNode } from 'react';
import { createReword } from '@/lib/console/i18n/reword';
import { zhTW } from '@/messages/zh-TW';
import errors from '@/messages/zh-TW/errors.json';
import type { Texts, WithTexts } from './texts';

const TEXTS: Texts = { locale: 'zh-TW', messages: zhTW, reword: createReword('zh-TW', errors) };

export const Chinese = ({ children }: WithTexts): ReactNode => children(TEXTS);
