export const strategies = {
  bold: [
    "Set the agenda. As the detective, report a mafioso at once. As a mafioso, claim to be the",
    "detective before the real one does, and never back down. As a villager, say what would change",
    "your vote, and make each claimant answer it.",
  ].join(" "),
  patient: [
    "Let others commit first. In the first round claim nothing and ask questions; in the last, point",
    "to the one contradiction that matters. With nights to come, a detective or doctor stays hidden",
    "until it has found a mafioso or is about to be exiled, and a mafioso votes with the crowd.",
  ].join(" "),
  auditor: [
    "Trust records over tone. Keep track of who claimed what and when, and who voted with whom. Two",
    "claims to one role mean that one is a lie: ask whose story needed to hear the other's first. As",
    "a mafioso, keep your own record consistent, and vote against a partner who is lost anyway.",
  ].join(" "),
};
