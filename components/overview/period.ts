import { parseAsStringLiteral } from 'nuqs/server';
import type { Period } from '@/lib/features/overview/schemas';

export const PERIODS = ['24h', '7d', '30d'] as const satisfies Period[];
export const REFRESH_MS = 30_000;

export const parseAsPeriod = parseAsStringLiteral(PERIODS).withDefault('24h');
