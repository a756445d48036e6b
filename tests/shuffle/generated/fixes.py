"""The fixes that are offered for generated programs, held against what the programs did."""

from contextlib import closing
from typing import NamedTuple

from parlour.shuffle.repair import Repair, repairing
from tests.oracles.behaviour import behaviours, harms
from tests.shuffle.generated.engines import Engine
from tests.shuffle.generated.faulty import CARDS, faulty


class Tried(NamedTuple):
    source: str
    is_plain: bool
    repair: Repair
    harms: list[str]


def tried(language, seeds):
    programs = [faulty(language, seed) for seed in seeds]
    with closing(Engine(language)) as engine:
        repairs = [
            engine.run(repairing, program.source, CARDS, call="shuffle(deck)") or Repair()
            for program in programs
        ]
    fixed = [(p, repair.fix) for p, repair in zip(programs, repairs, strict=True) if repair.fix]
    before = iter(behaviours(language, [(p.source, p.probes) for p, _ in fixed]))
    after = iter(behaviours(language, [(fix, p.probes) for p, fix in fixed]))
    for program, repair in zip(programs, repairs, strict=True):
        found = harms(program.probes, next(before), next(after)) if repair.fix else []
        yield Tried(program.source, program.is_plain, repair, found)
