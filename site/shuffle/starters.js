// What the editor holds before anything is typed.

export const STARTERS = {
  python: `# Paste your own code over this, as it stands.
def shuffle(deck):
    for i in range(len(deck)):
        j = random.randrange(len(deck))
        deck[i], deck[j] = deck[j], deck[i]
`,
  javascript: `// Paste your own code over this, as it stands.
function shuffle(deck) {
  deck.sort(() => Math.random() - 0.5);
}
`,
};
