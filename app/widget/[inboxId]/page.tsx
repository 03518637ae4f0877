import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { cache, type ReactNode } from 'react';
import { Widget } from '@/components/widget/widget';
import { consoleHost } from '@/lib/api/console-host';

interface Props {
  params: Promise<{ inboxId: string }>;
}

const inboxOf = cache(async (id: string) => (await consoleHost().publicInbox(id)) ?? notFound());

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: { absolute: (await inboxOf((await params).inboxId)).name } };
}

export default async function WidgetPage({ params }: Props): Promise<ReactNode> {
  return <Widget inbox={await inboxOf((await params).inboxId)} />;
}
