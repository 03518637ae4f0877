/** Colours are `#rrggbb`. Contrast is as WCAG 2 defines it. */

export const DEFAULT_COLOR = '#4353e0';
const WHITE = '#ffffff';
const BLACK = '#000000';
const READABLE = 4.5;

/** From three or six hex digits, as people paste them. */
export function parseColor(text: string | null): string | null {
  const digits = /^#?((?:[\da-f]{3}){1,2})$/.exec(text?.trim().toLowerCase() ?? '')?.[1];
  return digits ? `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}` : null;
}

const channelsOf = (color: string): number[] => [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));

function luminance(color: string): number {
  const [red = 0, green = 0, blue = 0] = channelsOf(color)
    .map((channel) => channel / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export function contrast(one: string, other: string): number {
  const ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

export function mix(color: string, other: string, share: number): string {
  const target = channelsOf(other);
  const mixed = channelsOf(color).map((own, index) => Math.round(own + ((target[index] ?? 0) - own) * share));
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** White or black. One of the two reaches 4.5:1 on every colour. */
export function textOn(color: string): string {
  return contrast(color, WHITE) >= READABLE ? WHITE : BLACK;
}

/** The nearest shade of a colour that can be read on the background, also where the shade itself tints that. */
export function readableShade(color: string, background: string): string {
  const extreme = textOn(background);
  for (let share = 0; share < 1; share += 0.02) {
    const shade = mix(color, extreme, share);
    if (contrast(shade, mix(background, shade, 0.1)) >= READABLE) return shade;
  }
  return extreme;
}
