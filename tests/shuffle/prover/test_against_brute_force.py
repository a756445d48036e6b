"""The method for large decks, forced on at small sizes, never claims what brute force denies."""

import pytest

from tests.shuffle.generated.claims import checked, prover
from tests.shuffle.generated.disguised import FLAWED, STATEFUL

pytestmark = pytest.mark.slow

LANGUAGES = ["python", "javascript"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_generated_programs_and_mutants(language):
    results = list(checked(language, range(90)))
    assert [(r.source, r.falsehoods) for r in results if r.falsehoods] == []
    fair = [result.claim for result in results if result.truth]
    assert fair.count(True) > 0.8 * len(fair) > 10
    assert sum(result.claim is False for result in results) > 10


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_disguised_flaw_is_proved_uniform(language):
    sources = {**STATEFUL[language], **FLAWED[language]}
    with prover(language) as prove:
        proofs = {name: prove(source, 4) for name, source in sources.items()}
    assert [name for name in proofs if any(proof.uniform for proof in proofs[name])] == []
    assert sum(map(bool, proofs.values())) > 0.9 * len(sources)  # and not merely refused
