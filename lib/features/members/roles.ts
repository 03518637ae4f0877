import { z } from 'zod';

export const roleSchema = z.enum(['owner', 'admin', 'tester', 'member']);
export type Role = z.output<typeof roleSchema>;

/** Each role may do all that the roles after it may. */
export function roleCovers(held: Role, needed: Role): boolean {
  return roleSchema.options.indexOf(held) <= roleSchema.options.indexOf(needed);
}
