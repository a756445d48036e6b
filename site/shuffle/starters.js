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

export const LOOT_TABLE = `import random

LOOT = {"coins": 70, "potion": 25, "sword": 4, "dragon egg": 1}

def roll_loot():
    ticket = random.randrange(sum(LOOT.values()))
    for item, weight in LOOT.items():
        if ticket <= weight:
            return item
        ticket -= weight
`;
