function shuffle(cards) {
  for (let k = cards.length - 1; k > 0; k--) {
    const m = Math.floor(Math.random() * (k + 1));
    [cards[k], cards[m]] = [cards[m], cards[k]];
  }
  return cards;
}
