"""The prover against brute force, on generated programs and on mutants of fair ones."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from tests.shuffle.generated.claims import checked

PROGRAMS = 10_000  # in each language
BATCH = 100


def run(bench):
    for language in ("python", "javascript"):
        batches = [range(start, start + BATCH) for start in range(0, PROGRAMS, BATCH)]
        with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
            counts = sum(pool.map(counted, [language] * len(batches), batches), Counter())
        false, what = counts["false"], f"{language}: false claims in {PROGRAMS:,} programs"
        bench.report(what, str(false), target="none", met=not false)
        for kind in ("uniform", "biased"):
            proved, among = counts[f"{kind}, proved"], counts[kind]
            bench.report(
                f"  {kind}, and proved so", f"{proved:,} of {among:,}", f"{proved / among:.1%}"
            )
        bench.report("  broken, or not settled by brute force", f"{counts['other']:,}")


def counted(language, seeds):
    counts = Counter()
    for result in checked(language, seeds):
        kind = "uniform" if result.truth else "biased"
        kind = "other" if result.truth is None or result.is_broken else kind
        counts[kind] += 1
        counts[f"{kind}, proved"] += result.claim == result.truth
        if result.falsehoods:
            counts["false"] += 1
            print(result.source, result.cards, *result.falsehoods, sep="\n", flush=True)
    return counts
