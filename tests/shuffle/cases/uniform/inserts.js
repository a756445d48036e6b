function shuffle(cards) {
  const out = [];
  cards.forEach((card, placed) => {
    out.splice(Math.floor(Math.random() * (placed + 1)), 0, card);
  });
  return out;
}
