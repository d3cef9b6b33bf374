import type { ClashGuide, ClashView } from "@tiltyard/games";
import { useEffect } from "preact/hooks";
import { previewsOf } from "../boards/clash/aim.tsx";
import "./clash.css";
import { type ControlsProps, capitalised, type GameControls, Options, Play } from "./parts.tsx";

const LOADOUT = 3;

type Props = ControlsProps<ClashView> & { guide: ClashGuide };

function Loadout({ turn, guide, glossary }: Props) {
  const picked = turn.draft.split(" ").filter(Boolean);
  const toggle = (skill: string) => {
    const others = picked.filter((one) => one !== skill);
    const next = others.length < picked.length ? others : [...picked, skill].slice(-LOADOUT);
    turn.setDraft(next.join(" "));
  };
  const suggest = () => {
    const move = turn.legal[Math.floor(Math.random() * turn.legal.length)] ?? "";
    turn.setDraft(move.replace("equip ", ""));
  };
  // On a phone, the fight begins above where the cards ended.
  useEffect(() => () => scrollTo(0, 0), []);
  const missing = LOADOUT - picked.length;
  return (
    <>
      <fieldset class="skill-cards loadout">
        <legend>Pick three skills. Your rival sees one only when you use it.</legend>
        {guide.actions.map(({ verb, cost }) => (
          <button
            key={verb}
            type="button"
            aria-pressed={picked.includes(verb)}
            onClick={() => toggle(verb)}
          >
            <b>
              {capitalised(verb)} <span class="cost">{cost} energy</span>
            </b>
            <small>{glossary?.[verb]}</small>
          </button>
        ))}
      </fieldset>
      <div class="row confirm">
        <Play primary turn={turn} move={missing > 0 ? undefined : `equip ${turn.draft}`}>
          {missing > 0 ? `Pick ${missing} more` : `Fight with ${picked.join(", ")}`}
        </Play>
        <button type="button" onClick={suggest}>
          Pick for me
        </button>
      </div>
    </>
  );
}

function Fight({ view, seat, turn, guide, glossary }: Props) {
  const { verb, aims, chosen } = previewsOf(guide, turn.draft);
  const rivals = view.crabs.filter(({ out }, other) => other !== seat && out === null);
  const reached = rivals.filter(({ cell }) => chosen?.hits.includes(cell));
  const outlook = [
    chosen?.hits.length &&
      (reached.length > 0 ? "It hits if your rival stays." : "It hits only if a rival moves in."),
    chosen?.tideDamage && `You end in the water, and lose ${chosen.tideDamage} health.`,
    guide.flooding.length > 0 && "The striped cells flood after this turn.",
  ];
  return (
    <>
      <fieldset class="skill-cards">
        <legend>Choose an action, then a cell on the board</legend>
        {guide.actions.map((action) => (
          <button
            key={action.verb}
            type="button"
            aria-pressed={action.verb === verb}
            disabled={action.hindrance !== undefined}
            onClick={() => turn.setDraft(action.verb)}
          >
            <b>
              {capitalised(action.verb)}{" "}
              {action.cost > 0 && <span class="cost">{action.cost} energy</span>}
            </b>
            {action.hindrance && <small>{capitalised(action.hindrance)}</small>}
          </button>
        ))}
      </fieldset>
      <p class="effect" aria-live="polite">
        {glossary?.[verb] ?? "Pinch beats shove, shove beats guard, and guard beats pinch."}{" "}
        <b>{outlook.filter(Boolean).join(" ")}</b>
      </p>
      <Play primary turn={turn} move={chosen?.move}>
        {chosen ? `Play ${chosen.move}` : verb ? "Now choose a cell" : "Choose an action"}
      </Play>
      {/* The board's cells cannot be reached by keyboard. */}
      <div class="on-focus">
        <Options
          label="Direction"
          options={aims.flatMap(({ direction }) => direction ?? [])}
          chosen={chosen?.direction}
          choose={(direction) => turn.setDraft(`${verb} ${direction}`)}
        />
      </div>
    </>
  );
}

export const clash: GameControls<ClashView> = {
  introduction: [
    "You are a crab, and the last crab standing wins.",
    "All move at the same time, so aim where your rival is going. Skills cost energy, which returns each turn.",
    "The tide floods the beach from the edge, and water hurts. Make for the middle.",
  ],
  Controls(props) {
    const Step = props.view.turn === 1 ? Loadout : Fight;
    return <Step {...props} guide={props.turn.guide as ClashGuide} />;
  },
};
