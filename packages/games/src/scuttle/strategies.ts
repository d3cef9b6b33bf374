export const strategies = {
  partner: [
    "Find one ally and take turns: one of you picks the longest stride while the other picks the next",
    "longest. Whisper the plan, promise your part, and keep every promise. If the third crab grabs the",
    "longest stride each turn, whoever's turn it is blocks it, and the other still moves.",
  ].join(" "),
  traitor: [
    "Keep your promises while they are cheap, so that you are believed when it counts. Count the turns",
    "to the line. On the turn that decides the race, promise a short stride, talk the others off the",
    "one that you need, and take it.",
  ].join(" "),
  kingmaker: [
    "Never let one crab get within a stride of the line. Tell everyone who leads, and ask the last crab",
    "to block it, since that crab has least to lose. Take the stride that the block leaves free. When",
    "you lead, offer the last crab second place for leaving you alone.",
  ].join(" "),
};
