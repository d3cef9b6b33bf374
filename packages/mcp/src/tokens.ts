import { statSync } from "node:fs";
import { join } from "node:path";
import { InputError, oneLine, sha256, unknownName } from "@tiltyard/engine";
import { Journal, randomSecret } from "@tiltyard/store";
import { z } from "zod";

const entrySchema = z.object({
  name: z.string(),
  /** Null in a revocation. */
  hash: z.string().nullable(),
  /** The hash that a revocation ends. One stored by 0.1.0 has only the name. */
  revokes: z.string().optional(),
  at: z.string(),
});

type Entry = z.infer<typeof entrySchema>;

const NAME = /^[\p{L}\p{N}][\p{L}\p{N}\p{M}_.@+ -]{0,63}$/u;

export const UNKNOWN_TOKEN =
  "That token is not known here, or was revoked. Ask the operator for another.";

interface TokenHolder {
  name: string;
  added: string;
}

/** 128 random bits, which no one can guess: so a plain hash is enough to store it by. */
export function newToken(): string {
  return `tilt_${randomSecret()}`;
}

/** Spellings that differ only in letter case, Unicode form or outer spaces are one name. */
function keyOf(name: string): string {
  return name.trim().normalize().toLowerCase();
}

/** The lines whose tokens are active, by `keyOf` their name. */
function activeTokens(path: string): Map<string, Entry> {
  const held = new Map<string, Entry>();
  const revoked = new Set<string | null>();
  /** For each hash that has been active, the key that it was held under. */
  const owners = new Map<string | undefined, string>();
  let previous: Entry | undefined;
  new Journal(path, entrySchema).catchUp((entry) => {
    const { name, hash, revokes } = entry;
    const key = keyOf(name);
    // Two processes may revoke one token at once.
    const repeated = previous?.hash === null && previous.name === name;
    previous = entry;
    if (hash !== null) {
      if (held.has(key) || owners.has(hash) || revoked.has(hash)) return;
      held.set(key, entry);
      owners.set(hash, key);
    } else if (revokes === undefined || !revoked.has(revokes)) {
      const owner = owners.get(revokes) ?? key;
      const ended = revokes ?? held.get(owner)?.hash;
      if (ended === undefined && !repeated) {
        throw new InputError(
          `${path} revokes "${oneLine(name, 80)}", but no line before it gives that name a token. Spell the name alike in both lines, or delete both.`,
        );
      }
      revoked.add(ended ?? null);
      held.delete(owner);
    }
  });
  return held;
}

/** The outside agents of a data folder. Any process may change them while another serves. */
export class Tokens {
  private readonly journal: Journal<Entry>;
  private byName = new Map<string, Entry>();
  private byHash = new Map<string | null, string>();
  /** The state of the file when it was last read. */
  private stamp?: string;
  /** Set from a check of the file until the event loop's next turn. */
  private checked?: NodeJS.Immediate;

  constructor(readonly folder: string) {
    this.journal = new Journal(join(folder, "tokens.jsonl"), entrySchema);
  }

  /** Returns the token, which is not kept and cannot be shown again. */
  add(typed: string): string {
    const name = typed.trim().normalize();
    if (!NAME.test(name) || name.toLowerCase() === "human") {
      throw new InputError(
        `"${oneLine(name, 80)}" cannot name an agent. Use up to 64 letters, digits, spaces and _.@+- (but not "human").`,
      );
    }
    const token = newToken();
    const taken = this.list().find((holder) => keyOf(holder.name) === keyOf(name));
    if (!taken) this.journal.append({ name, hash: sha256(token), at: new Date().toISOString() });
    // Of two processes that add one name at once, the first in the file has it.
    if (this.holder(token) === name) return token;
    throw new InputError(`${taken?.name ?? name} already has a token. Revoke it to make another.`);
  }

  revoke(typed: string): void {
    const name = typed.trim().normalize();
    const names = this.list().map((holder) => holder.name);
    const held = this.byName.get(keyOf(name));
    if (!held?.hash) throw new InputError(unknownName("agent", name, names));
    const at = new Date().toISOString();
    this.journal.append({ name: held.name, hash: null, revokes: held.hash, at });
  }

  list(): TokenHolder[] {
    this.refresh();
    return [...this.byName.values()].map(({ name, at }) => ({ name, added: at }));
  }

  /** Whose token this is, as of now. */
  holder(token: string): string | undefined {
    return this.holderOfHash(sha256(token));
  }

  holderOfHash(hash: string): string | undefined {
    this.refresh();
    return this.byHash.get(hash);
  }

  /** Like `holder`, but requests that arrived together share one check of the file. */
  admit(token: string): string | undefined {
    const known = this.checked && this.byHash.get(sha256(token));
    if (known) return known;
    const name = this.holder(token);
    this.checked ??= setImmediate(() => {
      this.checked = undefined;
    });
    return name;
  }

  /** Reads the whole file after any change, since an editor may have changed an earlier line. */
  private refresh(): void {
    const stats = statSync(this.journal.path, { throwIfNoEntry: false });
    const stamp = `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
    if (stamp === this.stamp) return;
    this.byName = activeTokens(this.journal.path);
    this.byHash = new Map([...this.byName.values()].map(({ hash, name }) => [hash, name]));
    this.stamp = stamp;
  }
}
