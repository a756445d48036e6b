"""The prover never claims what brute force denies, and proves most of what it confirms."""

from contextlib import closing

import pytest

from tests.shuffle.generated.claims import checked, checked_draws, checked_dressed, proofs_of
from tests.shuffle.generated.disguised import FLAWED, STATEFUL
from tests.shuffle.generated.dressings import DRESSINGS
from tests.shuffle.generated.engines import LANGUAGES, Engine

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("language", LANGUAGES)]


def without_falsehoods(results):
    results = list(results)
    assert [(r.source, r.falsehoods) for r in results if r.falsehoods] == []
    fair = [result.claim for result in results if result.truth]
    assert fair.count(True) > 0.8 * len(fair) > 3
    return results


def test_generated_programs_and_mutants(language):
    results = without_falsehoods(checked(language, range(75)))
    assert sum(result.claim is False for result in results) > 10


def test_shuffles_as_they_stand_in_a_project(language):
    without_falsehoods(checked_dressed(language, range(2 * len(DRESSINGS))))


def test_picks_dice_tables_and_hands(language):
    results = without_falsehoods(checked_draws(language, range(40)))
    assert sum(bool(result.fix) for result in results) > 5


def test_no_disguised_flaw_is_proved_uniform(language):
    sources = {**STATEFUL[language], **FLAWED[language]}
    with closing(Engine(language)) as engine:
        proofs = {name: proofs_of(engine, source, 4) for name, source in sources.items()}
    assert [name for name in proofs if any(proof.uniform for proof in proofs[name])] == []
    assert sum(map(bool, proofs.values())) > 0.9 * len(sources)  # and not merely refused
