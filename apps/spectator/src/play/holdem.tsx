import type { HoldemView } from "@tiltyard/games";
import { figure } from "../format.ts";
import { type ControlsProps, type GameControls, Options, Play } from "./parts.tsx";

/** The legal moves list the least and the greatest raise, and any amount between can be played. */
function Raise({ view: { hand }, seat, turn }: ControlsProps<HoldemView>) {
  const sizes = turn.legal.flatMap((move) => /^raise (\d+)/.exec(move)?.[1] ?? []);
  const [least, most] = [sizes[0], sizes.at(-1)];
  if (!least || !hand) return null;
  const amount = turn.draft || least;
  const allIn = (hand.stacks[seat] ?? 0) + (hand.bets[seat] ?? 0);
  const named = (size: string) => (Number(size) === allIn ? "All in" : figure(Number(size)));
  return (
    <>
      <Options
        label="Or raise your bet to"
        options={sizes}
        chosen={amount}
        choose={turn.setDraft}
        text={named}
      />
      <input
        type="range"
        aria-label="Size of the raise"
        min={least}
        max={most}
        value={amount}
        onInput={(event) => turn.setDraft(event.currentTarget.value)}
      />
      <Play turn={turn} move={`raise ${amount}`}>
        Raise to {figure(Number(amount))}
      </Play>
    </>
  );
}

export const holdem: GameControls<HoldemView> = {
  Controls(props) {
    const { view, seat, turn } = props;
    const { bet = 0, bets = [], stacks = [] } = view.hand ?? {};
    const price = Math.min(bet - (bets[seat] ?? 0), stacks[seat] ?? 0);
    const facingBet = turn.legal.includes("call");
    return (
      <>
        <div class="row">
          {facingBet && (
            <Play turn={turn} move="fold">
              Fold
            </Play>
          )}
          <Play primary turn={turn} move={facingBet ? "call" : "check"}>
            {facingBet ? `Call ${figure(price)}` : "Check"}
          </Play>
        </div>
        <Raise {...props} />
      </>
    );
  },
};
