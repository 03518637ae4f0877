import type { Rows } from '@/lib/features/paging';
import type { Page, PageInput } from '@/lib/features/schemas';

export function paginate<Row>(
  { requestUrl }: { requestUrl?: URL },
  { page, pageSize }: PageInput,
  { count, results }: Rows<Row>,
): Page<Row> {
  const linkTo = (other: number): string => {
    if (!requestUrl) return `?page=${other}`;
    const url = new URL(requestUrl);
    url.searchParams.set('page', String(other));
    return url.href;
  };
  return {
    count,
    next: page * pageSize < count ? linkTo(page + 1) : null,
    previous: page > 1 ? linkTo(page - 1) : null,
    results,
  };
}
