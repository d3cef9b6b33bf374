/** Releases a slot, with the outcome of its call. */
type Release = (outcome: "answered" | "busy" | "failed") => void;

/** How many calls one provider has in flight. It halves when the provider is busy, and recovers. */
export class CallLimit {
  /** How many calls the provider has answered. */
  answered = 0;
  private allowed = Infinity;
  private inFlight = 0;
  private cuts = 0;
  private readonly waiting = new Set<() => void>();

  constructor(public ceiling: number) {}

  /** Waits for a slot, in order of arrival. */
  take(signal: AbortSignal): Promise<Release> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const leave = () => {
        this.waiting.delete(enter);
        reject(signal.reason);
      };
      const enter = () => {
        signal.removeEventListener("abort", leave);
        resolve(this.occupy());
      };
      signal.addEventListener("abort", leave);
      this.waiting.add(enter);
      this.admit();
    });
  }

  private occupy(): Release {
    const { cuts } = this;
    this.inFlight++;
    return (outcome) => {
      // Calls that started before the limit was last lowered say nothing of whether it was enough.
      if (outcome === "busy" && cuts === this.cuts) {
        this.allowed = Math.max(1, Math.min(this.allowed, this.inFlight) / 2);
        this.cuts++;
      }
      // A tenth more for each round of calls that the provider answers.
      if (outcome === "answered") {
        this.allowed += 0.1;
        this.answered++;
      }
      this.inFlight--;
      this.admit();
    };
  }

  private admit(): void {
    for (const enter of this.waiting) {
      if (this.inFlight + 1 > Math.min(this.allowed, this.ceiling)) return;
      this.waiting.delete(enter);
      enter();
    }
  }
}
