"""Proofs against brute force, and fixes against what the code did, on generated programs."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from tests.shuffle.generated.claims import checked, checked_draws, checked_dressed
from tests.shuffle.generated.engines import LANGUAGES
from tests.shuffle.generated.fixes import tried

# 10,000 in each language
PROOFS = {
    "shuffles and mutants": (checked, 4000),
    "shuffles in a project": (checked_dressed, 2500),
    "picks, dice, tables and hands": (checked_draws, 2000),
}
FIXES = 1500
BATCH = 100


def run(bench):
    for language in LANGUAGES:
        for name, (check, programs) in PROOFS.items():
            counts = in_batches(claims_counted, programs, check, language)
            false, what = counts["false"], f"{language}: false claims in {programs:,} {name}"
            bench.report(what, str(false), target="none", met=not false)
            for kind in ("fair", "biased"):
                share(bench, f"{kind}, and proved so", counts[f"{kind}, proved"], counts[kind])
        counts = in_batches(fixes_counted, FIXES, language)
        harmful, what = counts["harmful"], f"{language}: harmful fixes in {FIXES:,} biased shuffles"
        bench.report(what, f"{harmful} of {counts['fixed']:,}", target="none", met=not harmful)
        share(bench, "plain slips, and fixed", counts["plain, fixed"], counts["plain"])


def share(bench, what, part, whole):
    bench.report(f"  {what}", f"{part:,} of {whole:,}", f"{part / whole:.1%}")


def in_batches(count, programs, *arguments):
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        starts = range(0, programs, BATCH)
        jobs = [pool.submit(count, *arguments, range(start, start + BATCH)) for start in starts]
        return sum((job.result() for job in jobs), Counter())


def claims_counted(check, language, seeds):
    counts = Counter()
    for result in check(language, seeds):
        kind = "fair" if result.truth else "biased"
        kind = "other" if result.truth is None or result.is_broken else kind
        counts[kind] += 1
        counts[f"{kind}, proved"] += result.claim == result.truth
        if result.falsehoods:
            counts["false"] += 1
            print(result.source, result.cards, *result.falsehoods, sep="\n", flush=True)
    return counts


def fixes_counted(language, seeds):
    counts = Counter()
    for result in tried(language, seeds):
        is_fixed = bool(result.repair.fix)
        counts.update({"fixed": is_fixed, "harmful": bool(result.harms), "plain": result.is_plain})
        counts["plain, fixed"] += result.is_plain and is_fixed
        if result.harms:
            print(result.source, *result.repair.diff, *result.harms, sep="\n", flush=True)
    return counts
