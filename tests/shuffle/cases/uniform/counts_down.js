function shuffle(pack) {
  let left = pack.length;
  while (left > 0) {
    const pick = (Math.random() * left--) | 0;
    const held = pack[left];
    pack[left] = pack[pick];
    pack[pick] = held;
  }
  return pack;
}
