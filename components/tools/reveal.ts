/** A ref for something that appears on request, perhaps below the fold. */
export function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}
