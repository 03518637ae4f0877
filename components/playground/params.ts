export const AGENT_CHOICES = { pageSize: 100, sort: 'updatedAt' } as const;
export const MODEL_CHOICES = { pageSize: 100 };
