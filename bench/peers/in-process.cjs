// Prints the moves for each CPU second of random play through one boardgame.io client, once warm.
const { Client } = require("boardgame.io/client");
const { connect4, openColumns } = require("./connect4.cjs");

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function movesPerSecond(seconds) {
  const client = Client({ game: connect4, numPlayers: 2, debug: false });
  client.start();
  const start = cpuSeconds();
  let moves = 0;
  while (cpuSeconds() - start < seconds) {
    for (let state = client.getState(); !state.ctx.gameover; state = client.getState()) {
      const open = openColumns(state.G);
      client.moves.drop(open[Math.floor(Math.random() * open.length)]);
      moves++;
    }
    client.reset();
  }
  client.stop();
  return moves / (cpuSeconds() - start);
}

movesPerSecond(2.5);
console.log(movesPerSecond(2.5));
