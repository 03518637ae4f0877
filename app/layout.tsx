import './globals.css';
import { GeistMono } from 'geist/font/mono';
import { GeistSans } from 'geist/font/sans';
import type { Metadata } from 'next';
import { NextIntlClientProvider } from 'next-intl';
import { getLocale, getMessages, getTranslations } from 'next-intl/server';
import { ThemeProvider } from 'next-themes';
import { headers } from 'next/headers';
import type { ReactNode } from 'react';
import { LazyReword } from '@/components/languages/lazy-reword';
import { outsideMessages } from '@/components/languages/outside-messages';
import { widgetMessages } from '@/components/widget/messages';
import { ANCESTORS_HEADER, NONCE_HEADER } from '@/lib/api/console-host';

// Every page depends on the running server, which a build does not have.
export const dynamic = 'force-dynamic';

export async function generateMetadata(): Promise<Metadata> {
  const product = (await getTranslations('common'))('product');
  return { title: { default: product, template: `%s · ${product}` }, robots: { index: false } };
}

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const given = await headers();
  // The widget takes its theme from the site around it, and not from the console's stored choice.
  const isWidget = given.has(ANCESTORS_HEADER);
  const messages = await getMessages();
  return (
    <html
      lang={await getLocale()}
      className={`${GeistSans.variable} ${GeistMono.variable}`}
      suppressHydrationWarning
    >
      <body>
        {isWidget ? (
          <NextIntlClientProvider messages={widgetMessages(messages)}>
            <LazyReword>{children}</LazyReword>
          </NextIntlClientProvider>
        ) : (
          <ThemeProvider
            attribute="class"
            disableTransitionOnChange
            nonce={given.get(NONCE_HEADER) ?? undefined}
          >
            <NextIntlClientProvider messages={outsideMessages(messages)}>{children}</NextIntlClientProvider>
          </ThemeProvider>
        )}
      </body>
    </html>
  );
}
