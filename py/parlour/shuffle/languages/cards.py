"""The things in a list, as an engine describes them, and their names."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from parlour.shuffle.decks import label_of

_LONGEST_NAME = 40
LONGEST_LABEL = 200
_NO_PART_OF_A_NAME = ("true", "false", "nothing", "")


@dataclass(frozen=True, eq=False)
class Card:
    """One object, or one plain value wherever it turns up. `index` is how its engine knows it.

    `value` is a number, a text or how an object prints. `fields` has a record's parts, as labels.
    """

    index: int
    value: str | float | bool | None
    fields: dict[str, str] = field(default_factory=dict)
    is_object: bool = False

    @property
    def is_nothing(self) -> bool:
        return self.value is None and not (self.fields or self.is_object)

    def name(self, fields: Sequence[str] | None = None) -> str:
        """How it prints, or else these of its fields, or all."""
        if self.value is None and not self.is_nothing:
            parts = (self.fields.get(name, "") for name in fields or self.fields)
            text = " ".join(part for part in parts if part not in _NO_PART_OF_A_NAME)
        else:
            text = label_of(self.value)
        return " ".join(text.split())[:_LONGEST_NAME] or "card"

    def label(self, name_field: str | None) -> str:
        """What it is called as an outcome."""
        if name_field in self.fields:
            return self.fields[name_field][:LONGEST_LABEL]
        is_record = self.value is None and not self.is_nothing
        return self.name() if is_record else label_of(self.value)[:LONGEST_LABEL]


Pile: TypeAlias = tuple[Card, ...]
