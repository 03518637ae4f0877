export const doctorOperations = {};
