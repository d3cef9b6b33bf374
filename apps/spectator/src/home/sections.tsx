import type { Section } from "../data.ts";
import { linkTo } from "../route.ts";
import { SortedTable } from "./table.tsx";

/** `links` are the ids of matches, which lead to them wherever a note has one. */
export function Notes({ notes = [], links = [] }: { notes?: string[]; links?: string[] }) {
  return notes.map((note) => {
    const id = links.find((one) => note.includes(one));
    const at = id ? note.indexOf(id) : note.length;
    return (
      <p key={note} class="hint">
        {note.slice(0, at)}
        {id && <a href={linkTo({ match: id })}>{id}</a>}
        {id && note.slice(at + id.length)}
      </p>
    );
  });
}

/** Parts of the report that the terminal prints. */
export function Sections({ sections, links }: { sections: Section[]; links: string[] }) {
  return sections.map(({ title = "", columns, notes }) => (
    <section key={title} class={columns ? "card wide" : "card"}>
      <h2>{title}</h2>
      {columns && <SortedTable label={title} columns={columns} />}
      <Notes notes={notes} links={links} />
    </section>
  ));
}
