"""Shuffles in other languages, with the verdicts that their recipes must lead to."""

import subprocess
from typing import NamedTuple

from parlour.shuffle import judge_log
from parlour.shuffle.recipes import recipe_for


class Sample(NamedTuple):
    language: str
    file: str
    verdict: str
    code: str


FAIR, BIASED = "no-bias-found", "biased"
COMPILED = [
    Sample("C", "pile.c", BIASED, """\
/* Mixes a pile. */
#include <stdlib.h>
void mix(int *pile, int n) {
    for (int at = 0; at < n; at++) {
        int other = rand() % n, held = pile[at];
        pile[at] = pile[other]; pile[other] = held;
    }
}"""),
    Sample("C", "game.c", FAIR, """\
#include <stdlib.h>
#include <stdint.h>
static void swap(uint8_t *a, uint8_t *b) { uint8_t t = *a; *a = *b; *b = t; }
static void
shuffle_cards(size_t count, uint8_t cards[])
{
    while (count > 1) { size_t j = rand() % count; swap(&cards[--count], &cards[j]); }
}
int main(int argc, char **argv) { return 0; }"""),
    Sample("C", "any.c", FAIR, """\
#include <stdlib.h>
#include <string.h>
void shuffle(void *base, size_t n, size_t size) {
    char t[64], *a = base;
    for (size_t i = n - 1; i > 0; i--) {
        size_t j = rand() % (i + 1);
        memcpy(t, a + j * size, size); memmove(a + j * size, a + i * size, size);
        memcpy(a + i * size, t, size);
    }
}"""),
    Sample("C++", "deck.cpp", BIASED, """\
#include <random>
#include <vector>
template <typename T>
void shuffleDeck(std::vector<T>& cards, std::mt19937& gen) {
    for (size_t i = cards.size() - 1; i > 0; --i)
        std::swap(cards[i], cards[std::uniform_int_distribution<size_t>(0, i - 1)(gen)]);
}"""),
    Sample("C++", "dealer.cc", FAIR, """\
#include <algorithm>
#include <array>
#include <random>
class Dealer {
    std::mt19937 engine{7};
public:
    std::array<int, 52> shuffled(std::array<int, 52> cards) {
        std::shuffle(cards.begin(), cards.end(), engine);
        return cards;
    }
};"""),
    Sample("Java", "Pile.java", BIASED, """\
public class Pile {
    static void mix(int[] pile) {
        for (int at = 0; at < pile.length; at++) {
            int other = (int) (Math.random() * pile.length);
            int held = pile[at]; pile[at] = pile[other]; pile[other] = held;
        }
    }
}"""),
    Sample("Java", "Dealer.java", FAIR, """\
package org.example.cards;
import java.util.*;
public class Dealer {
    static class Seat { }
    public <T> List<T> shuffled(List<T> cards, Random random) {
        List<T> copy = new ArrayList<>(cards);
        Collections.shuffle(copy, random);
        return copy;
    }
}"""),
    Sample("C#", "Pile.cs", BIASED, """\
using System;
public static class Pile {
    static Random dice = new Random();
    public static void Mix(int[] pile) {
        for (int at = 0; at < pile.Length; at++) {
            int other = dice.Next(pile.Length);
            (pile[at], pile[other]) = (pile[other], pile[at]);
        }
    }
}"""),
    Sample("C#", "Lists.cs", FAIR, """\
using System;
using System.Collections.Generic;
namespace Game.Tools
{
    public static class Lists
    {
        public static void Shuffle<T>(this IList<T> list, Random rng)
        {
            for (var n = list.Count; n > 1; n--)
            {
                var k = rng.Next(n);
                T held = list[k]; list[k] = list[n - 1]; list[n - 1] = held;
            }
        }
    }
}"""),
]  # fmt: skip
OTHERS = {
    "Go": "package deck\n\nfunc Shuffle(d []int) {\n\tfor i := range d {\n\t}\n}",
    "Rust": "pub fn shuffle<T>(deck: &mut [T]) {\n    let n = deck.len();\n}",
    "Kotlin": "fun shuffle(deck: IntArray) {\n    for (i in deck.indices) {}\n}",
    "Swift": "func shuffle(_ deck: inout [Int]) {\n    let n = deck.count\n}",
    "PHP": "<?php\nfunction mix(array $deck) { return $deck; }",
    "Ruby": "def mix(deck)\n  deck.sort_by { rand }\nend",
    "Lua": "local function mix(t)\n  for i = #t, 2, -1 do\n  end\nend",
    "GDScript": "extends Node\n\nfunc mix(deck):\n\tdeck.shuffle()",
    "R": "mix <- function(deck) {\n  sample(deck)\n}",
    "C#": "void Shuffle(int[] deck) {\n  for (int i = 0; i < deck.Length; i++) { }\n}",
    "C": "void shuffle(int deck[], int n) {\n  swap(deck, rand() % n);\n}",
}
COMPILERS = {"C": "cc", "C++": "c++", "Java": "javac", "C#": "csc"}


def verdict_by_recipe(sample, folder):
    """Does as the recipe says."""
    recipe = recipe_for(sample.code, sample.file)
    assert recipe.steps.startswith("Save these lines")
    (folder / sample.file).write_text(sample.code)
    (folder / recipe.steps.split()[-1].rstrip(":")).write_text(recipe.code)
    ran = subprocess.run(
        recipe.command, shell=True, cwd=folder, capture_output=True, timeout=120, check=False
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    report = judge_log(ran.stdout)
    assert (report.trials, report.cards) == (10_000, 52)
    return report.verdict
