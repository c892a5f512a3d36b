"""Methods of learning by name. Each is a scorer with the function that trains it."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from summarizer.core.plugins import Registry, resolve
from summarizer.scoring.scorer import Scorer


@dataclass(frozen=True)
class Method:
    """`trainer` is a function or, to put off its import, "module:function"."""

    name: str
    scorer: type[Scorer]
    trainer: Callable[..., Any] | str = field(compare=False)

    def __post_init__(self) -> None:
        is_scorer = isinstance(self.scorer, type) and issubclass(self.scorer, Scorer)
        if not is_scorer or not dataclasses.is_dataclass(self.scorer):
            raise TypeError(
                f"A scorer is a dataclass that extends scoring.Scorer, unlike {self.scorer!r}."
            )


METHODS = Registry(
    "method", "summarizer.methods", lambda name, source: Method(name, *resolve(source))
)


def register(name: str, scorer: type[Scorer], trainer: Callable[..., Any]) -> None:
    """Add a method, which a recipe's `[learning]` table can then name.

    `trainer(run, examples, base)` returns a `Trained`. `run.recipe` has the settings, and `base` is
    the model to adapt, if the scorer `can_adapt` and there is one.
    """
    METHODS.register(name, Method(name, scorer, trainer))
