"""Recipes: small TOML files that say what to train, on what, and how."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from rootward.core.errors import InputError
from rootward.corpora.locations import is_public
from rootward.text.files import open_text
from rootward.training.settings import Recipe, RelatednessRecipe

BUILT_IN = Path(__file__).parent.parent / "recipes"
R = TypeVar("R", bound=Recipe)


def built_in_recipes() -> dict[str, Path]:
    paths = sorted(BUILT_IN.rglob("*.toml"))
    return {path.relative_to(BUILT_IN).with_suffix("").as_posix(): path for path in paths}


def read_recipe(name: str | Path, *changes: str, **training: Any) -> Recipe:
    """A built-in recipe or a TOML file.

    Args:
        changes: lines of TOML that replace its settings, such as ``model.width = 10``.
        training: further ones for that table, unless None.
    """
    path = built_in_recipes().get(str(name), Path(name))
    if not path.is_file():
        known = ", ".join(built_in_recipes())
        raise InputError(f"{name} is neither a file nor a built-in recipe ({known})")
    given = {key: value for key, value in training.items() if value is not None}
    try:
        layers = [_tables(path), *map(_change, changes), {"training": given} if given else {}]
        recipe: Recipe = msgspec.convert(reduce(_merged, layers), Recipe)
    except msgspec.DecodeError as error:
        raise InputError(f"the recipe {name} is not valid: {error}") from None
    # A file of the user's is named from the recipe's folder.
    folder = Path.cwd() if path.is_relative_to(BUILT_IN) else path.resolve().parent
    return with_sources(recipe, lambda source: str(folder / source))


def _tables(path: Path) -> dict[str, Any]:
    with open_text(path) as file:
        tables: dict[str, Any] = msgspec.toml.decode(file.read())
    if (base := tables.pop("base", None)) is None:
        return tables
    if str(base) not in built_in_recipes():
        raise InputError(f"the base of {path} must be a built-in recipe, not {base!r}")
    return _merged(_tables(built_in_recipes()[base]), tables)


def _change(line: str) -> Any:
    """A value that is not TOML, such as a file's name, is text."""
    try:
        return msgspec.toml.decode(line)
    except msgspec.DecodeError:
        key, _, value = line.partition("=")
        return msgspec.toml.decode(f"{key} = {msgspec.json.encode(value.strip()).decode()}")


def _merged(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """An empty table replaces the old one."""
    both = [
        key
        for key in new
        if new[key] and isinstance(new[key], dict) and isinstance(old.get(key), dict)
    ]
    return old | new | {key: _merged(old[key], new[key]) for key in both}


def with_sources(recipe: R, rename: Callable[[str], str]) -> R:
    """A copy in which each of the user's own data files has another name."""

    def renamed(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(renamed, value))
        if isinstance(value, dict):
            return {renamed(source): count for source, count in value.items()}
        return rename(value) if isinstance(value, str) and not is_public(value) else value

    files = {
        name: renamed(value) for name, value in asdict(recipe.data).items() if name != "layout"
    }
    changes: dict[str, Any] = {"data": replace(recipe.data, **files)}
    if isinstance(recipe, RelatednessRecipe) and str(recipe.model.teacher).startswith(("/", ".")):
        changes["model"] = replace(recipe.model, teacher=renamed(recipe.model.teacher))
    return replace(recipe, **changes)
