import { useState } from "preact/hooks";
import { Icon } from "../icons.tsx";

export function CopyLink({ fragment }: { fragment: string }) {
  const [copied, setCopied] = useState<string>();
  const copy = (event: MouseEvent) => {
    // Without a clipboard, as on plain HTTP, it is still a link that can be copied by hand.
    if (!navigator.clipboard) return;
    event.preventDefault();
    void navigator.clipboard.writeText(new URL(fragment, location.href).href).then(
      () => setCopied(fragment),
      () => location.assign(fragment),
    );
  };
  return (
    <a class="button quiet" href={fragment} onClick={copy} title="Copy a link to this move">
      <Icon name={copied === fragment ? "check" : "link"} />
      <span class="roomy">{copied === fragment ? "Copied" : "Copy link"}</span>
    </a>
  );
}
