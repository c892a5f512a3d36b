"""Time the product beside its peers on the DUC-2007 topics, warm and as whole commands.

python -m benchmarks.speed DUC2007/
"""

import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import click

from benchmarks import peers
from benchmarks.timing import COMMAND, in_new_process, megabytes, timed, whole_process

MODELS = ("default", "mc-svm", "semantic", "fuentes2007")
FLOOR = "floor: split, tokenize, stem"
TOOLS = (*MODELS, FLOOR, *(f"sumy {method}" for method in peers.SUMY), "pytextrank")
# A tool that takes less than this for a topic gets five processes, and the best counts. None
# meets a topic twice, which would let it remember the words.
_QUICK_SECONDS = 0.3
_WARM_UP = Path(__file__).parents[1] / "examples/reports"


def _load(name: str) -> peers.Tool:
    if name.startswith("sumy"):
        return peers.sumy(name.split()[1])
    if name == "pytextrank":
        return peers.pytextrank()
    if name == FLOOR:
        return _floor
    from summarizer import Summarizer

    model = Summarizer.load(name)
    return lambda texts, query: model.summarize(texts, query, peers.WORDS).text


def _floor(texts: Sequence[str], query: str) -> str:
    from sentencex import segment

    from summarizer.languages.language import get_language
    from summarizer.text.terms import index_terms

    index_terms([s for text in texts for s in segment("en", text)], get_language("en"))
    return ""


def measure(name: str, topics: list[tuple[list[str], str]]) -> tuple[float, float, list[str]]:
    """The mean seconds a topic, the peak memory and the summaries of one tool."""
    os.environ["SUMMARIZER_CACHE"] = "off"
    tool = _load(name)
    # What a tool does only once, such as compiling its patterns, shows in the whole commands.
    for query in ("What delayed the bridge?", "Describe the bridge project and its problems."):
        tool([path.read_text("utf-8") for path in sorted(_WARM_UP.iterdir())], query)
    seconds, summaries = timed(lambda: [tool(*topic) for topic in topics])
    return seconds / len(topics), megabytes(), summaries


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--tool", "tools", multiple=True, default=TOOLS)
@click.option("--sumy-python", default=sys.executable, help="Runs the whole sumy command.")
def main(folder: Path, tools: tuple[str, ...], sumy_python: str) -> None:
    """Print time, peak memory and ROUGE-2, with each tool in a process of its own."""
    # Imported here, so that the peers' processes do not carry this package.
    from benchmarks.tables import markdown_table
    from summarizer import read_examples
    from summarizer.evaluation import rouge

    examples = read_examples(folder)
    topics = [([document.text for document in e.documents], e.query) for e in examples]
    rows = []
    for name in tools:
        runs = [in_new_process(measure, name, topics)]
        if runs[0][0] < _QUICK_SECONDS:
            runs += [in_new_process(measure, name, topics) for _ in range(4)]
        seconds, peak, summaries = min(runs)
        pairs = zip(summaries, examples, strict=True)
        recall = fmean(rouge(text, e.references)["rouge-2"].recall for text, e in pairs)
        rows.append([name, f"{1000 * seconds:,.1f}", f"{peak:.0f}", f"{recall:.3f}" * bool(recall)])
    click.echo(markdown_table(["Tool", "ms a topic", "Peak MB", "ROUGE-2"], rows))

    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "topic.txt")
        file.write_text("\n\n".join(topics[0][0]), "utf-8")
        stories = Path(examples[0].documents[0].metadata["path"]).parent
        commands = {
            "`summarizer`, the topic as one text file": [
                COMMAND,
                "summarize",
                file,
                "-q",
                topics[0][1],
            ],
            "`summarizer`, NIST's folder": [COMMAND, "summarize", stories, "-q", topics[0][1]],
            "sumy Luhn, the text file": [sumy_python, peers.__file__, file],
        }
        rows = [[name, f"{whole_process(command):.2f}"] for name, command in commands.items()]
    click.echo(markdown_table(["Whole command", "Seconds"], rows))


if __name__ == "__main__":
    main()
