import { type Access, LIMITS } from "@tiltyard/arena";
import { z } from "zod";
import type { ResourceTable } from "./resources.ts";

const listenRequest = z.object({
  method: z.literal("subscriptions/listen"),
  params: z.object({ notifications: z.object({ resourceSubscriptions: z.array(z.string()) }) }),
});

/**
 * The resources that one client subscribes to. Each is watched through the client's own access, because
 * an update that was sent to all would tell one seat when another had moved in secret.
 */
export class Subscriptions {
  private readonly watched = new Map<string, () => void>();

  constructor(
    private readonly resources: ResourceTable,
    private readonly access: Access,
    private readonly updated: (uri: string) => void,
  ) {}

  add(uri: string): void {
    this.delete(uri);
    const unwatch = this.resources.watch(this.access, uri, () => this.updated(uri));
    this.watched.set(uri, unwatch);
    // Few clients unsubscribe from a match that is over, so the oldest is evicted.
    const [oldest = ""] = this.watched.keys();
    if (this.watched.size > LIMITS.subscriptions) this.delete(oldest);
  }

  /** Subscribes to what a `subscriptions/listen` request names. The SDK answers the request itself. */
  addListed(message: unknown): void {
    const uris = listenRequest.safeParse(message).data?.params.notifications.resourceSubscriptions;
    for (const uri of uris?.slice(0, LIMITS.subscriptions) ?? []) {
      try {
        this.add(uri);
      } catch {
        // The protocol has no way to refuse one URI of several. An unknown one never changes.
      }
    }
  }

  delete(uri: string): void {
    this.watched.get(uri)?.();
    this.watched.delete(uri);
  }

  close(): void {
    for (const uri of this.watched.keys()) this.delete(uri);
  }
}
