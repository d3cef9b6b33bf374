import type { Replay } from "../data.ts";
import { Banner } from "../header.tsx";
import { Icon } from "../icons.tsx";

/** Says that the match is live, or what playing its log again proved. */
export function Mark({ replay: { status, record } }: { replay: Replay }) {
  if (status === "live") return <span class="mark live">Live</span>;
  const verification = record?.verification;
  if (verification?.status === "failed") {
    return (
      <span class="mark failed">
        <Icon name="alert" /> Fails at line {verification.line}
      </span>
    );
  }
  if (verification?.status !== "verified") {
    return <span class="mark">{status === "finished" ? "Finished" : "Unfinished"}</span>;
  }
  return (
    <span class="mark verified" title="Playing the log again gives these moves and this result">
      <Icon name="check" /> Verified
    </span>
  );
}

export function Fault({ replay: { record } }: { replay: Replay }) {
  if (record?.verification.status !== "failed") return null;
  const { line, fault } = record.verification;
  const text = `This log does not verify. Line ${line}: ${fault}. Only the moves before it are shown.`;
  return <Banner text={text} role="alert" />;
}

export function Provenance({ replay: { id, record, status } }: { replay: Replay }) {
  const withheld =
    status === "live"
      ? "Secrets and grades are held back while the match is on."
      : "The seed and each seat's secrets are held back.";
  return (
    <p>
      Match {id}
      {record && (
        <>
          , seed <bdi>{record.seed}</bdi>
        </>
      )}
      {record?.started && `, played ${record.started.slice(0, 10)}`}. {record?.privacy ?? withheld}
      {record?.graded && ` Grades: ${record.graded}.`}
    </p>
  );
}
