/** A cookie, so that the server knows it too and a hidden checklist never flashes by. */
export const checklistCookie = (organizationId: string): string =>
  `patchbay.checklist-hidden.${organizationId}`;
