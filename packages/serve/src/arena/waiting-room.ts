import { LIMITS, type Lobby, type Offer, Ticket } from "@tiltyard/arena";
import { randomMatchId } from "@tiltyard/store";
import { Rotation } from "./rotation.ts";

interface Member {
  name: string;
  ticket: Ticket;
}

/** A match that is filling up. A free seat is undefined. */
interface Table {
  id: string;
  members: (Member | undefined)[];
}

/** Seats outside agents with one another, in order of arrival. */
export class WaitingRoom {
  private readonly tables = new Map<Offer, Table>();
  private readonly rotation = new Rotation();

  constructor(
    private readonly lobby: Lobby,
    /** Starts the match of a full table, and redeems its tickets. */
    private readonly start: (offer: Offer, id: string, members: Member[]) => void,
  ) {}

  /** A caller that is already waiting keeps its place, and so never meets itself. */
  join(name: string, offer: Offer): Ticket {
    const { id, members } = this.tableFor(offer);
    const waiting = members.find((member) => member?.name === name);
    if (waiting) return waiting.ticket;
    const key = (caller: string) => `${offer.game.name} ${caller}`;
    let number = this.rotation.seat(key(name), offer.seats);
    while (members[number]) number = (number + 1) % offer.seats;
    const awaited =
      offer.seats === 2 ? "another outside agent" : `a table of ${offer.seats} outside agents`;
    const notice = `You are queued for ${awaited}. To play a bot instead, resign and join with an opponent.`;
    const ticket = new Ticket({ id, offer, number, notice });
    const seated = members.with(number, { name, ticket }).filter((member) => member !== undefined);
    if (seated.length === offer.seats) {
      this.start(offer, id, seated);
      this.tables.delete(offer);
      for (const member of seated) this.rotation.advance(key(member.name));
    } else {
      members[number] = { name, ticket };
    }
    this.lobby.hold(name, ticket);
    return ticket;
  }

  /** The game's open table, without those who have left or gone silent. */
  private tableFor(offer: Offer): Table {
    const known = this.tables.get(offer);
    const members = known?.members.map((member) => {
      if (member && !this.lobby.isPresent(member.name)) {
        member.ticket.cancel(
          `You lost your place after ${LIMITS.silence} seconds without a call. Call join_match again.`,
        );
      }
      return member?.ticket.pending ? member : undefined;
    });
    const table =
      known && members?.some(Boolean)
        ? { id: known.id, members }
        : { id: randomMatchId(), members: Array.from({ length: offer.seats }, () => undefined) };
    this.tables.set(offer, table);
    return table;
  }
}
