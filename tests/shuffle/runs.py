"""A run without its proof, for tests of what comes before that."""

from parlour.shuffle.code import LoadedCode
from parlour.shuffle.run import Run


def sample_of(source, trials, seed=1):
    run = Run(LoadedCode(source), trials, seed)
    return next(run.report for _ in run.steps() if run.report is not None)
