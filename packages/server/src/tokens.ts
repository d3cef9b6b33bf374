import { join } from "node:path";
import { Journal, randomSecret } from "@tiltyard/arena";
import { InputError, oneLine, sha256, unknownName } from "@tiltyard/engine";
import { z } from "zod";

/** A null hash revokes the name's token. */
const entrySchema = z.object({ name: z.string(), hash: z.string().nullable(), at: z.string() });

const NAME = /^[\p{L}\p{N}][\p{L}\p{N}\p{M}_.@+ -]{0,63}$/u;

interface TokenHolder {
  name: string;
  added: string;
}

/** 128 random bits, which no one can guess: so a plain hash is enough to store it by. */
export function newToken(): string {
  return `tilt_${randomSecret()}`;
}

/** The outside agents of a data folder. Any process may change them while another serves. */
export class Tokens {
  private readonly journal: Journal<z.infer<typeof entrySchema>>;
  private readonly byName = new Map<string, TokenHolder & { hash: string }>();
  private readonly byHash = new Map<string, string>();
  /** Set from a look at the file until the event loop's next turn. */
  private looked?: NodeJS.Immediate;

  constructor(folder: string) {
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
    const taken = this.list().find((holder) => holder.name.toLowerCase() === name.toLowerCase());
    if (!taken) this.journal.append({ name, hash: sha256(token), at: new Date().toISOString() });
    // Of two processes that add one name at once, the first in the file has it.
    if (this.holder(token) === name) return token;
    throw new InputError(`${taken?.name ?? name} already has a token. Revoke it to make another.`);
  }

  revoke(typed: string): void {
    const name = typed.trim().normalize();
    const names = this.list().map((holder) => holder.name);
    if (!names.includes(name)) throw new InputError(unknownName("agent", name, names));
    this.journal.append({ name, hash: null, at: new Date().toISOString() });
  }

  list(): TokenHolder[] {
    this.refresh();
    return [...this.byName.values()].map(({ name, added }) => ({ name, added }));
  }

  /** Whose token this is, as of now. */
  holder(token: string): string | undefined {
    this.refresh();
    return this.byHash.get(sha256(token));
  }

  /** Like `holder`, but requests that arrived together share one look at the file. */
  admit(token: string): string | undefined {
    const known = this.looked && this.byHash.get(sha256(token));
    if (known) return known;
    const name = this.holder(token);
    this.looked ??= setImmediate(() => {
      this.looked = undefined;
    });
    return name;
  }

  private refresh(): void {
    this.journal.catchUp(
      ({ name, hash, at }) => {
        const held = this.byName.get(name);
        if (hash === null) {
          this.byName.delete(name);
          this.byHash.delete(held?.hash ?? "");
        } else if (!held) {
          this.byName.set(name, { name, added: at, hash });
          this.byHash.set(hash, name);
        }
      },
      () => {
        this.byName.clear();
        this.byHash.clear();
      },
    );
  }
}
