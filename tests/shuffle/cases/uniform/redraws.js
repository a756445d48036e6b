const { randomInt } = require("node:crypto");

function below(limit) {
  let byte = randomInt(256);
  while (byte >= 256 - (256 % limit)) byte = randomInt(256);
  return byte % limit;
}

function shuffle(cards) {
  for (let k = 0; k < cards.length - 1; k++) {
    const m = k + below(cards.length - k);
    [cards[k], cards[m]] = [cards[m], cards[k]];
  }
}
