/** What the wrapper page posts to the host. */
export type FromWrapper =
  | { type: 'ready' }
  | { type: 'loaded' }
  | { type: 'focus-taken' }
  | { type: 'message'; message: unknown; userGesture: boolean };

/** What the host posts to the wrapper page. */
export type ToWrapper =
  | { type: 'load'; html: string; title: string }
  | { type: 'check-focus' }
  | { type: 'message'; message: unknown };

/**
 * Holds the card in an inner frame and relays its messages.
 *
 * It is also the witness of user gestures. A browser passes user activation up to every ancestor frame,
 * but down only to frames of the same origin, and this page shares its origin with nobody. So it is
 * activated by a click or key in its own card alone, and the card cannot reach in to pretend.
 */
export const WRAPPER_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Card</title>
<style>
  :root { color-scheme: light dark; overflow: hidden }
  html, body, iframe { display: block; width: 100%; height: 100%; margin: 0; border: 0 }
</style>
<body>
<script>
  const card = document.createElement('iframe');
  const tellHost = (data) => parent.postMessage(data, '*');

  addEventListener('message', ({ source, data }) => {
    if (source && source === card.contentWindow) {
      tellHost({ type: 'message', message: data, userGesture: navigator.userActivation.isActive });
    } else if (source === parent && data.type === 'message') {
      card.contentWindow?.postMessage(data.message, '*');
    } else if (source === parent && data.type === 'check-focus') {
      if (document.activeElement === card && !navigator.userActivation.isActive) tellHost({ type: 'focus-taken' });
    } else if (source === parent && data.type === 'load' && !card.isConnected) {
      card.sandbox = 'allow-scripts';
      card.title = data.title;
      card.srcdoc = data.html;
      // Late enough for the card's own word of the same load to come first.
      card.onload = () => setTimeout(tellHost, 500, { type: 'loaded' });
      document.body.append(card);
    }
  });

  tellHost({ type: 'ready' });
</script>
</html>`;
