export const attachmentOperations = {};
