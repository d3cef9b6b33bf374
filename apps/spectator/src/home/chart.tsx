import { useLayoutEffect, useRef } from "preact/hooks";

/** Draws a chart to a width. */
type Draw = (width: number) => Element;

const SAVED_WIDTH = 1000;

/** A saved chart has none of the page's colours to refer to. */
const SAVED_COLOURS: Record<string, string> = {
  accent: "#1765b5",
  card: "#fff",
  good: "#17703f",
  bad: "#b3261e",
};

function save(name: string, draw: Draw): void {
  const chart = draw(SAVED_WIDTH);
  for (const link of chart.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  chart.setAttribute("style", "background:#fff;color:#22262d;font:13px sans-serif");
  const text = new XMLSerializer()
    .serializeToString(chart)
    .replace(/var\(--(\w+)\)/g, (whole, colour) => SAVED_COLOURS[colour] ?? whole);
  const link = document.createElement("a");
  link.href = `data:image/svg+xml,${encodeURIComponent(text)}`;
  link.download = `${name.toLowerCase().replaceAll(" ", "-")}.svg`;
  link.click();
}

export function SaveChart({ name, draw }: { name: string; draw: Draw }) {
  return (
    <button
      type="button"
      class="quiet"
      aria-label={`Save SVG: ${name}`}
      onClick={() => save(name, draw)}
    >
      Save SVG
    </button>
  );
}

interface Props<Data> {
  title: string;
  hint: string;
  data: Data;
  draw(data: Data, width: number): Element;
}

/** Draws to fit its box. */
export function Chart<Data>({ title, hint, data, draw }: Props<Data>) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    let width = 0;
    const fit = () => {
      if (width === element.clientWidth) return;
      width = element.clientWidth;
      element.replaceChildren(draw(data, width));
    };
    fit();
    // A chart that is drawn while sizes are being reported would set off another report.
    const observer = new ResizeObserver(() => requestAnimationFrame(fit));
    observer.observe(element);
    return () => observer.disconnect();
  }, [data, draw]);
  return (
    <section class="card wide" aria-label={title}>
      <div class="heading">
        <h2>{title}</h2>
        <SaveChart name={title} draw={(width) => draw(data, width)} />
      </div>
      <p class="hint">{hint}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must take the keys */}
      <div class="chart sideways" ref={box} tabIndex={0} />
    </section>
  );
}
