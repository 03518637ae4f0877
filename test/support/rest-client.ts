export const ADMIN = {
  email: 'admin@example.com',
  password: 'a long test password',
  apiKey: 'test-owner-key-0123456789abcdefghijklmnop',
};

export const HEADLESS_SETUP = {
  PATCHBAY_ADMIN_EMAIL: ADMIN.email,
  PATCHBAY_ADMIN_PASSWORD: ADMIN.password,
  PATCHBAY_ADMIN_API_KEY: ADMIN.apiKey,
};

export interface Answer {
  status: number;
  body: any;
  text: string;
  headers: Headers;
}

export type RestClient = ReturnType<typeof restClient>;

/** The REST API as an integrator calls it. A string body is sent as it is. */
export function restClient(
  origin: string,
  key: string | null = ADMIN.apiKey,
  headers: Record<string, string> = {},
) {
  const raw = (method: string, path: string, body?: unknown) =>
    fetch(`${origin}/api/v1${path}`, {
      method,
      redirect: 'manual',
      headers: {
        'content-type': 'application/json',
        ...(key && { authorization: `Api-Key ${key}` }),
        ...headers,
      },
      ...(body !== undefined && { body: typeof body === 'string' ? body : JSON.stringify(body) }),
    });

  async function request(method: string, path: string, body?: unknown): Promise<Answer> {
    const response = await raw(method, path, body);
    const text = await response.text();
    const isJson = response.headers.get('content-type') === 'application/json';
    return {
      status: response.status,
      body: isJson ? JSON.parse(text) : undefined,
      text,
      headers: response.headers,
    };
  }

  return {
    raw,
    request,
    get: (path: string) => request('GET', path),
    post: (path: string, body?: unknown) => request('POST', path, body),
    patch: (path: string, body: unknown) => request('PATCH', path, body),
    delete: (path: string) => request('DELETE', path),
    /** A POST that must succeed. Answers its body. */
    async create(path: string, body?: unknown) {
      const answer = await request('POST', path, body);
      if (answer.status >= 300) throw new Error(`POST ${path} answered ${answer.status}: ${answer.text}`);
      return answer.body;
    },
  };
}

/** The data of each server-sent event. */
export function eventsIn(text: string): any[] {
  return [...text.matchAll(/^data: (.+)$/gm)].map((match) => JSON.parse(match[1]!));
}
