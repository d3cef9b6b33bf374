import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Icon, Logo } from "./icons.tsx";
import { switchTheme } from "./theme.ts";

interface Props {
  title: string;
  /** Whether there is a front page to go back to. */
  home?: boolean;
  children?: ComponentChildren;
}

export function Header({ title, home, children }: Props) {
  useEffect(() => {
    document.title = `${title} · Tiltyard`;
  }, [title]);
  const Brand = home ? "a" : "span";
  return (
    <header class="header">
      <Brand class="brand" href={home ? "#" : undefined}>
        <Logo />
        Tiltyard
      </Brand>
      <h1>{title}</h1>
      <div class="tools">
        {children}
        <button
          type="button"
          class="quiet theme"
          aria-label="Switch between light and dark"
          onClick={switchTheme}
        >
          <Icon name="theme" />
        </button>
      </div>
    </header>
  );
}

/** A line above the page, if there is something to say. An `alert` says that something failed. */
export function Banner({ text, role = "status" }: { text?: string; role?: "status" | "alert" }) {
  if (!text) return null;
  return (
    <p class="banner" role={role}>
      {text}
    </p>
  );
}

/** A whole page with one thing to say. */
export function Notice({ title, home, children }: Props) {
  return (
    <>
      <Header title={title} home={home} />
      <main class="notice">
        <p role="status">{children}</p>
        {home && <a href="#match=">All matches</a>}
      </main>
    </>
  );
}
