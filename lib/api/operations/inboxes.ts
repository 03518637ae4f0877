export const inboxOperations = {};
