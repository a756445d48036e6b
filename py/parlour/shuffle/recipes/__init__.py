"""Code that Parlour cannot run gets a recipe: a few lines that call it and print a log."""

from pathlib import PurePath

from parlour.errors import InputError, harmless
from parlour.shuffle.limits import MAX_SOURCE
from parlour.shuffle.recipes.programs import Recipe, recipe_in
from parlour.shuffle.recipes.recognition import SUFFIXES, language_of, without_prose

__all__ = ["SUFFIXES", "OtherLanguageError", "Recipe", "recipe_for", "refuse_other_language"]


class OtherLanguageError(InputError):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe.sentence)
        self.recipe = recipe

    def __str__(self) -> str:
        _, steps, code, command = self.recipe
        run = f"Then run:\n\n{command} | parlour shuffle --log -"
        return harmless(f"{self.text}\n{steps}\n\n{code}\n{run}")


def recipe_for(text: str, name: str | None = None) -> Recipe | None:
    """None unless this is code in another language. `name` is that of its file."""
    text, file = text[:MAX_SOURCE], PurePath(name or "")
    language = language_of(text, file.suffix)
    return recipe_in(language, without_prose(text), file.name) if language else None


def refuse_other_language(text: str, name: str | None = None) -> None:
    if recipe := recipe_for(text, name):
        raise OtherLanguageError(recipe) from None
