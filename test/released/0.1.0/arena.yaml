games: [connect4, leduc]
agents:
  house: "anthropic:claude-haiku-5-5"
budget: 5
