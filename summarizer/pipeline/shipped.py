"""Where the recipes and models that come with the package are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries them inside the package. In a checkout they stand beside it.
_HOME = _PACKAGE if (_PACKAGE / "configs").is_dir() else _PACKAGE.parent

RECIPES = _HOME / "configs"
MODELS = _HOME / "models"
