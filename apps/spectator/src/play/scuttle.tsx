import type { ScuttleView } from "@tiltyard/games";
import { type GameControls, Options, Play } from "./parts.tsx";

const NO_PROMISE = "Nothing";

export const scuttle: GameControls<ScuttleView> = {
  introduction: [
    "Race to the line. Each turn, all crabs pick a stride at the same time.",
    "You move only if nobody else picked the same stride.",
    "Promise, talk and whisper to share out the next turn's strides. No promise is binding.",
  ],
  Controls({ view, seat, turn }) {
    const strides = turn.legal.filter((move) => !move.includes(" "));
    const [stride = "", promise = NO_PROMISE] = turn.draft.split(" ");
    const due = view.history.at(-1)?.[seat]?.promise;
    const move = promise === NO_PROMISE ? stride : `${stride} promise ${promise}`;
    return (
      <>
        <Options
          label={due ? `Your stride (you promised ${due})` : "Your stride"}
          options={strides}
          chosen={stride}
          choose={(chosen) => turn.setDraft(`${chosen} ${promise}`)}
        />
        <Options
          label="Promise for the next turn"
          options={[NO_PROMISE, ...strides]}
          chosen={promise}
          choose={(chosen) => turn.setDraft(`${stride} ${chosen}`)}
        />
        <Play primary turn={turn} move={stride && move}>
          {stride ? `Stride ${move.replace(" ", ", and ")}` : "Choose a stride"}
        </Play>
      </>
    );
  },
};
