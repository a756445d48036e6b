function shuffle(cards) {
  const hat = cards.slice();
  const out = [];
  while (hat.length > 0) {
    const pick = Math.floor(Math.random() * hat.length);
    out.push(hat[pick]);
    hat.splice(pick, 1);
  }
  return out;
}
