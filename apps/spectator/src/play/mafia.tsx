import type { MafiaView } from "@tiltyard/games";
import { capitalised, type GameControls, Options, Play } from "./parts.tsx";

const GOALS = {
  mafioso: "You are a mafioso. Pass for one of the town, and stay out of exile.",
  detective: "You are the detective. Convince the town of what you know.",
  doctor: "You are the doctor. Each night, protect someone from the mafia.",
  villager: "You are a villager. Work out who is lying, and vote them out.",
};

/** By a move's form, which has `#` in place of the seat that it names. */
const LABELS: Record<string, string> = {
  "vote #": "Vote to exile",
  "suggest #": "Suggest killing",
  "claim detective # mafia": "Report as mafia",
  "claim detective # town": "Report as town",
};

const formOf = (move: string) => move.replace(/\d+/, "#");
const labelOf = (form: string) => LABELS[form] ?? capitalised(form.replace(" #", ""));

export const mafia: GameControls<MafiaView> = {
  introduction: [
    "Roles are secret. The town wins by exiling the mafia, and the mafia win by surviving.",
    "Each day you talk in turn, and then all vote at once. Anyone may lie.",
    "Make your case in a remark. To report a finding is to claim that you are the detective.",
  ],
  isOut: ({ alive }, seat) => !alive.includes(seat),
  Controls({ view, seat, names, turn }) {
    const forms = [...new Set(turn.legal.map(formOf))];
    const form = forms.length === 1 ? (forms[0] ?? "") : formOf(turn.draft);
    const aimed = form.includes("#") ? turn.legal.filter((move) => formOf(move) === form) : [];
    const whom = (move: string) => names[Number(/\d+/.exec(move)?.[0])];
    const move = turn.legal.find((legal) => legal === turn.draft);
    const role = view.roles[seat];
    return (
      <>
        {role && <p class="effect">{GOALS[role]}</p>}
        {forms.length > 1 && (
          <Options
            label="What do you do?"
            options={forms}
            chosen={form}
            choose={turn.setDraft}
            text={labelOf}
          />
        )}
        <Options
          label={`${labelOf(form)}: whom?`}
          options={aimed}
          chosen={move}
          choose={turn.setDraft}
          text={whom}
        />
        <Play primary turn={turn} move={move}>
          {move
            ? [labelOf(form), whom(move)].filter(Boolean).join(": ")
            : `Choose ${form ? "a seat" : "what to do"}`}
        </Play>
      </>
    );
  },
};
