import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from summarizer import Summarizer, read_documents, read_examples
from summarizer.cli import main
from summarizer.core.errors import MissingResourceError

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


def _need(is_there, reason):
    if not is_there:
        (pytest.fail if os.environ.get("SUMMARIZER_TEST_ALL") else pytest.skip)(reason)


def _load_with_resources(name):
    found = Summarizer.load(name)
    try:
        found.summarize("The resources are there.", "resources")
    except MissingResourceError as error:
        _need(False, str(error))
    return found


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    os.environ["SUMMARIZER_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def model():
    return Summarizer.load()


@pytest.fixture(scope="session")
def fuentes():
    return _load_with_resources("fuentes2007")


@pytest.fixture(scope="session")
def semantic():
    return _load_with_resources("semantic")


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    _need(path, "needs Chromium on the PATH")
    return path


@pytest.fixture(scope="session")
def reports():
    return read_documents(ROOT / "examples" / "reports")


@pytest.fixture(scope="session")
def examples():
    return read_examples(ROOT / "examples" / "examples.jsonl")


@pytest.fixture
def run():
    """Run the command in this process."""

    def invoke(*arguments, input=None):
        return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)

    return invoke
