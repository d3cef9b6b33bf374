import type { ComponentChildren, CSSProperties } from "preact";
import "./hint.css";

interface Props {
  text: string | undefined;
  class?: string;
  style?: CSSProperties;
  /** False inside a picture that is hidden from screen readers. */
  tabStop?: boolean;
  children?: ComponentChildren;
}

/** Something that explains itself on hover, tap or focus. The text spans its positioned ancestor. */
export function Hint({ text, tabStop = true, children, ...look }: Props) {
  if (!text) return <span {...look}>{children}</span>;
  return (
    <span class="hinted" tabIndex={tabStop ? 0 : -1}>
      <span {...look}>{children}</span>
      <span role="tooltip">{text}</span>
    </span>
  );
}
