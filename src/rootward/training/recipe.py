"""Recipes: small TOML files that say what to train, on what, and how."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from rootward.core.attachment import EDGE_PLACES
from rootward.core.errors import InputError
from rootward.core.readings import Reading
from rootward.corpora.locations import is_public
from rootward.text.files import open_text

BUILT_IN = Path(__file__).parent.parent / "recipes"

Count: TypeAlias = Annotated[int, Meta(ge=1)]
Number: TypeAlias = Annotated[int, Meta(ge=0)]
Dilation: TypeAlias = Annotated[int, Meta(ge=1, lt=EDGE_PLACES)]
Amount: TypeAlias = Annotated[float, Meta(ge=0)]
Share: TypeAlias = Annotated[float, Meta(ge=0, lt=1)]


class Settings(Struct, forbid_unknown_fields=True):
    """A table of a recipe. docs/training.md gives the meaning of each setting."""


class Data(Settings):
    train: str = "sst/train"
    dev: str = "sst/dev"
    vectors: str = "glove"
    parses: str | None = None
    # What a teacher labels:
    unlabelled: dict[str, Count] = {}
    closest: dict[str, Count] = {}
    rated: list[str] = []
    swapped: Number = 0
    generated: Number = 0

    @property
    def needs_teacher(self) -> bool:
        return any([self.unlabelled, self.closest, self.rated, self.swapped, self.generated])


class Words(Settings):
    width: Count = 64
    vocabulary: Count = 65_000
    pieces: Number = 16_000
    hidden_width: Number = 256
    tuned: bool = True
    dropout: Share = 0.3
    offset_dropout: Share = 0.5


class Training(Settings):
    epochs: Count = 10
    batch_size: Count = 32
    learning_rate: Annotated[float, Meta(gt=0)] = 0.002
    weight_decay: Amount = 0.01
    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 1


class ParserSettings(Settings):
    dilations: Annotated[tuple[Dilation, ...], Meta(min_length=1)] = (1, 2, 4, 1)
    dropout: Share = 0.1
    int8: bool = True


class SentimentSettings(Settings):
    cell: str = "binary-tree-lstm"
    width: Count = 64
    options: dict[str, bool | int | float | str] = {}
    reading: Reading = "constituency"
    dropout: Share = 0.1
    length_weight: Amount = 0.25
    root_weight: Amount = 0.0
    drills: Number = 0
    calibrate: bool = False
    int8: bool = True


class TeacherData(Settings):
    train: str = "sst/train"
    dev: str = "sst/dev"
    rated: list[str] = []


class TeacherSettings(Settings):
    pretrained: str = "FacebookAI/roberta-base"
    frozen_layers: Number = 6
    phrases: Number = 3_000
    generated: Number = 2_000
    rated: Count = 900


class _Recipe(Settings, tag_field="task"):
    training: Training = field(default_factory=Training)


class ParserRecipe(_Recipe, tag="parser"):
    data: Data = field(default_factory=Data)
    words: Words = field(default_factory=Words)
    model: ParserSettings = field(default_factory=ParserSettings)


class SentimentRecipe(_Recipe, tag="sentiment"):
    data: Data = field(default_factory=Data)
    words: Words = field(default_factory=Words)
    model: SentimentSettings = field(default_factory=SentimentSettings)


class TeacherRecipe(_Recipe, tag="teacher"):
    data: TeacherData = field(default_factory=TeacherData)
    model: TeacherSettings = field(default_factory=TeacherSettings)


Recipe: TypeAlias = ParserRecipe | SentimentRecipe | TeacherRecipe
R = TypeVar("R", bound=Recipe)


def built_in_recipes() -> dict[str, Path]:
    paths = sorted(BUILT_IN.rglob("*.toml"))
    return {path.relative_to(BUILT_IN).with_suffix("").as_posix(): path for path in paths}


def read_recipe(name: str | Path, **training: Any) -> Recipe:
    """A built-in recipe or a TOML file, with any `training` setting that is not None replaced."""
    path = built_in_recipes().get(str(name), Path(name))
    if not path.is_file():
        known = ", ".join(built_in_recipes())
        raise InputError(f"{name} is neither a file nor a built-in recipe ({known})")
    with open_text(path) as file:
        content = file.read()
    try:
        settings = msgspec.to_builtins(msgspec.toml.decode(content, type=Recipe))
        settings["training"] |= {key: value for key, value in training.items() if value is not None}
        recipe: Recipe = msgspec.convert(settings, Recipe)
    except msgspec.DecodeError as error:
        raise InputError(f"the recipe {name} is not valid: {error}") from None
    # A file of the user's is named from the recipe's folder.
    return with_sources(recipe, lambda source: str(path.resolve().parent / source))


def with_sources(recipe: R, rename: Callable[[str], str]) -> R:
    """A copy in which each of the user's own data files has another name."""

    def renamed(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(renamed, value))
        if isinstance(value, dict):
            return {renamed(source): count for source, count in value.items()}
        return rename(value) if isinstance(value, str) and not is_public(value) else value

    data = type(recipe.data)(*map(renamed, msgspec.structs.astuple(recipe.data)))
    return msgspec.structs.replace(recipe, data=data)
