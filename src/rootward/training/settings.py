"""What a recipe holds: its task, and a table each for its data, words, model and training."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field

from rootward.core.attachment import EDGE_PLACES
from rootward.core.readings import Reading
from rootward.corpora.labelled import Layout
from rootward.text.dependencies import Roles

Count: TypeAlias = Annotated[int, Meta(ge=1)]
Number: TypeAlias = Annotated[int, Meta(ge=0)]
Dilation: TypeAlias = Annotated[int, Meta(ge=1, lt=EDGE_PLACES)]
Amount: TypeAlias = Annotated[float, Meta(ge=0)]
Rate: TypeAlias = Annotated[float, Meta(gt=0)]
Share: TypeAlias = Annotated[float, Meta(ge=0, lt=1)]
BagMethod: TypeAlias = Literal["nb", "svm", "nb-svm"]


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
    projected: bool = True
    random: Amount = 0.0
    tuned: bool = True
    dropout: Share = 0.3
    offset_dropout: Share = 0.5


class Training(Settings):
    epochs: Count = 10
    patience: Number = 0
    batch_size: Count = 32
    pool: Count = 1
    optimizer: Literal["adamw", "adagrad", "rmsprop"] = "adamw"
    learning_rate: Rate = 0.002
    weight_decay: Amount = 0.01
    restarts: bool = False
    word_optimizer: Literal["sgd", "adagrad"] | None = None
    word_rate: Rate = 0.1
    word_decay: Amount = 0.0
    averaging: Amount = 0.0
    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 1

    def __post_init__(self) -> None:
        if self.restarts and self.optimizer != "adagrad":
            raise ValueError("only adagrad restarts")


class ParserSettings(Settings):
    dilations: Annotated[tuple[Dilation, ...], Meta(min_length=1)] = (1, 2, 4, 1)
    dropout: Share = 0.1
    int8: bool = True


class CellSettings(Settings):
    cell: str = "binary-tree-lstm"
    width: Count = 64
    options: dict[str, bool | int | float | str] = {}
    reading: Reading = "constituency"


class SentimentSettings(CellSettings):
    dropout: Share = 0.1
    classes: Literal[3, 5] = 5
    summed: bool = False
    cell_decay: Amount | None = None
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


class PairData(Settings):
    train: str
    dev: str | None = None
    scale: tuple[float, float] = (1.0, 5.0)
    vectors: str = "glove"
    parses: str | None = None
    # What a teacher reads:
    unlabelled: dict[str, Count] = {}
    phrases: dict[str, Count] = {}
    varied: Number = 0

    def __post_init__(self) -> None:
        if self.scale[0] >= self.scale[1]:
            raise ValueError("a scale is its lowest score, then its highest")


class RelatednessSettings(CellSettings):
    roles: Roles | None = None
    head_width: Count = 50
    normalized: bool = False
    teacher: str | None = None
    adapts: bool = False
    int8: bool = False


class ClassData(Settings):
    train: str
    dev: str | None = None
    layout: Layout = "table"
    vectors: str | None = None


class BagSettings(Settings):
    method: BagMethod = "svm"
    word_order: Annotated[int, Meta(ge=1, le=9)] = 2
    letter_order: Annotated[int, Meta(ge=0, le=9)] = 6
    tf_idf: bool = True
    smoothing: Rate = 0.02
    cost: Rate = 0.7


class CRNNSettings(Settings):
    filters: Number = 50
    sparsity: Amount = 0.0
    width: Count = 100
    dropout: Share = 0.3
    geometric: bool = False
    lateness: Annotated[float, Meta(ge=0, le=10)] = 0.0
    phrases: Amount = 0.0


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


class RelatednessRecipe(_Recipe, tag="relatedness", kw_only=True):
    data: PairData
    words: Words = field(default_factory=Words)
    model: RelatednessSettings = field(default_factory=RelatednessSettings)


class BagRecipe(_Recipe, tag="bag", kw_only=True):
    data: ClassData
    model: BagSettings = field(default_factory=BagSettings)


class CRNNRecipe(_Recipe, tag="c-rnn", kw_only=True):
    data: ClassData
    words: Words = field(default_factory=Words)
    model: CRNNSettings = field(default_factory=CRNNSettings)


Recipe: TypeAlias = (
    ParserRecipe | SentimentRecipe | TeacherRecipe | RelatednessRecipe | BagRecipe | CRNNRecipe
)
