from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of corpora that cannot be redistributed."""
    folder = ROOT.parent / "shared"
    if not (folder / "duc").is_dir():
        pytest.skip("needs the DUC data and other corpora in ../shared")
    return folder
