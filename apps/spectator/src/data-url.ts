/** As an image, an SVG runs no script and loads nothing. */
export function svgDataUrl(svg: string): string {
  // encodeURIComponent throws on half a surrogate pair, and decoding bytes replaces it.
  const wellFormed = new TextDecoder().decode(new TextEncoder().encode(svg.trim()));
  return `data:image/svg+xml,${encodeURIComponent(wellFormed)}`;
}
