"""Proofs about edited copies of a program, each run by the program's own call."""

from collections.abc import Generator
from contextlib import closing
from enum import Enum

from parlour.errors import InputError
from parlour.shuffle.proof import javascript
from parlour.shuffle.proof.analysis import QUICK, Analysis, Subject, analysing
from parlour.shuffle.proof.result import Proof
from parlour.shuffle.repair.javascript import JavaScript
from parlour.shuffle.repair.language import Language
from parlour.shuffle.sources.script import Script

# On five cards, a range of 3 or of 5 shows up a modulo, and a loop has a middle.
SCREENING_CARDS = 5
