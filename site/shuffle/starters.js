// What the editor holds before anything is typed.

export const STARTERS = {
  python: `# Shuffle deck in place, or return the new order.
def shuffle(deck):
    for i in range(len(deck)):
        swap(i, rand(0, len(deck) - 1))
`,
  javascript: `// Shuffle deck in place, or return the new order.
function shuffle(deck) {
  deck.sort(() => Math.random() - 0.5);
}
`,
};
