"""Recipes: small TOML files that say what to train, on what, and how."""

from pathlib import Path
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct

from rootward.core.attachment import EDGE_PLACES
from rootward.core.errors import InputError
from rootward.corpora.treebanks import SST_SPLITS
from rootward.corpora.vectors import GLOVE
from rootward.text.files import open_text

BUILT_IN = Path(__file__).parent.parent / "recipes"

Count: TypeAlias = Annotated[int, Meta(ge=1)]
Dilation: TypeAlias = Annotated[int, Meta(ge=1, lt=EDGE_PLACES)]
Amount: TypeAlias = Annotated[float, Meta(ge=0)]
Share: TypeAlias = Annotated[float, Meta(ge=0, lt=1)]


class Data(Struct, forbid_unknown_fields=True):
    train: str = "sst/train"
    dev: str = "sst/dev"
    vectors: str = GLOVE


class Words(Struct, forbid_unknown_fields=True):
    width: Count = 64
    vocabulary: Annotated[int, Meta(ge=1)] = 65_000
    pieces: Annotated[int, Meta(ge=0)] = 16_000
    hidden_width: Annotated[int, Meta(ge=0)] = 256
    tuned: bool = True
    dropout: Share = 0.3


class Training(Struct, forbid_unknown_fields=True):
    epochs: Count = 10
    batch_size: Count = 32
    learning_rate: Annotated[float, Meta(gt=0)] = 0.002
    weight_decay: Amount = 0.01
    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 1


class _Recipe(Struct, forbid_unknown_fields=True, tag_field="task"):
    data: Data = msgspec.field(default_factory=Data)
    words: Words = msgspec.field(default_factory=Words)
    training: Training = msgspec.field(default_factory=Training)


class ParserSettings(Struct, forbid_unknown_fields=True):
    dilations: Annotated[tuple[Dilation, ...], Meta(min_length=1)] = (1, 2, 4, 1)
    dropout: Share = 0.1
    int8: bool = True


class ParserRecipe(_Recipe, tag="parser"):
    model: ParserSettings = msgspec.field(default_factory=ParserSettings)


class SentimentSettings(Struct, forbid_unknown_fields=True):
    cell: str = "binary-tree-lstm"
    width: Count = 64
    dropout: Share = 0.1
    length_weight: Amount = 0.25
    int8: bool = True


class SentimentRecipe(_Recipe, tag="sentiment"):
    model: SentimentSettings = msgspec.field(default_factory=SentimentSettings)


Recipe: TypeAlias = ParserRecipe | SentimentRecipe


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
    for key, source in msgspec.structs.asdict(recipe.data).items():
        if source not in (*SST_SPLITS, GLOVE):  # a file, named from the recipe's folder
            setattr(recipe.data, key, str(path.resolve().parent / source))
    return recipe
