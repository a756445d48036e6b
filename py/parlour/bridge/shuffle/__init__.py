"""The shuffle page's calls in the trusted worker. None of them runs a visitor's code."""

from collections.abc import Callable
from typing import Any

from parlour.bridge.shuffle.held import HeldLog
from parlour.bridge.shuffle.running import HeldRun
from parlour.bridge.shuffle.views import Json, proof_view, scale
from parlour.bridge.wire import decoded
from parlour.shuffle import gallery, limits
from parlour.shuffle.languages.protocol import Job
from parlour.shuffle.loading import loading
from parlour.shuffle.prover.proving import proving
from parlour.shuffle.prover.result import Proof
from parlour.shuffle.recipes import recipe_for
from parlour.shuffle.sampling.laws import riffle_curve

_SIDE_BY_SIDE = {"algorithm": "no-variables", "against": "naive-swap"}
_RIFFLES_CHARTED = 16
_MIXED = 0.05  # total variation


def settings(cards: object, trials: object, seed: object) -> dict[str, int]:
    return {
        "cards": limits.card_count(cards),
        "trials": limits.trial_count(trials),
        "seed": limits.seed_number(seed),
    }


def classic(name: str) -> dict[str, object]:
    return {"name": name, **gallery.classic(name)._asdict()}


def riffles(cards: object) -> dict[str, object]:
    size = limits.card_count(cards)
    distances = list(map(float, riffle_curve(size, _RIFFLES_CHARTED)))
    enough = next(k for k, distance in enumerate(distances) if distance < _MIXED)
    sentence = (
        f"It takes {enough} riffles to bring {size} cards within {_MIXED:.0%} of uniform, "
        "and no number of them is exactly fair."
    )
    return {"cards": size, "distances": distances, "sentence": sentence}


def probabilities(name: str, cards: int) -> Job[Json]:
    """A built-in's proof, with all the effort that each order of a small deck needs."""
    return proof_view((yield from proving((yield from loading(gallery.source_of(name), cards)))))


def proof(data: bytes) -> Json:
    """The same, of a proof that has come from the sandbox."""
    return proof_view(decoded(Proof, data))


def recipe(text: str, name: str | None = None) -> dict[str, str] | None:
    """For code that failed. It holds a command to run, so it never comes from the sandbox."""
    found = recipe_for(text, name)
    return found._asdict() if found else None


def example() -> dict[str, object]:
    inputs = settings(limits.CARDS, limits.TRIALS, limits.SEED)
    return {
        "inputs": {**_SIDE_BY_SIDE, **inputs},
        "answer": [_first_screen(name, inputs) for name in _SIDE_BY_SIDE.values()],
        "gallery": list(map(classic, gallery.GALLERY)),
        "scale": scale(),
        "limits": {
            "cards": [limits.MIN_CARDS, limits.MAX_CARDS],
            "trials": limits.MAX_TRIALS,
            "logBytes": limits.MAX_LOG,
            "source": limits.MAX_SOURCE,
            "riffles": limits.MAX_RIFFLES,
        },
    }


def _first_screen(name: str, inputs: dict[str, int]) -> dict[str, object]:
    """A report without its tests and counts, which are most of its size."""
    news: list[Any] = list(HeldRun(**inputs, builtin=name).advance())
    report = news[-1]["report"]
    pictures = {kind: report["heatmaps"][kind] for kind in ("position", "exact")}
    for picture in pictures.values():
        for part in ("counts", "ratios", "row_words", "column_words"):
            picture.pop(part, None)
    return {**report, "tests": [], "heatmaps": pictures}


CALLS: dict[str, Callable[..., Any]] = {
    "example": example,
    "settings": settings,
    "classic": classic,
    "riffles": riffles,
    "probabilities": probabilities,
    "proof": proof,
    "recipe": recipe,
    "run": HeldRun,
    "log": HeldLog,
}
