import math
import subprocess
import sys
from pathlib import Path

import duc_miniature as mini
import pytest
from scipy.stats import binom, multinomial

from summarizer.datasets.reading import read_examples
from summarizer.evaluation import evaluate, query_bias

QUERY = "What delayed the bridge?"
NONE, ONE, TWO = "The band played all day.", "Both bridges are old.", "Rain delays the bridge."
# Of eight sentences, five hold no query term, two hold one, and one holds two.
DOCUMENTS = [" ".join([NONE] * 5 + [ONE]), f"{ONE} {TWO}"]


def test_the_four_measures():
    bias = query_bias(f"{ONE} {TWO} {NONE} {TWO}", DOCUMENTS, QUERY)
    assert bias.biased == 3 / 4
    assert bias.density == 5 / 17
    assert bias.binomial == pytest.approx(binom.logpmf(3, 4, 3 / 8))
    assert bias.multinomial == pytest.approx(
        multinomial.logpmf([1, 1, 2], 4, [5 / 8, 2 / 8, 1 / 8])
    )


def test_given_sentences_are_not_split_again():
    assert query_bias([f"{ONE} {NONE}"], DOCUMENTS, QUERY).biased == 1


def test_a_level_that_the_documents_lack_counts_once():
    bias = query_bias("Bridge after bridge was delayed.", DOCUMENTS, QUERY)
    assert bias.multinomial == pytest.approx(math.log(1 / 9))


def test_empty_and_one_word_summaries():
    assert query_bias("", DOCUMENTS, QUERY) == (0, 0, 0, 0)
    assert query_bias("Bridges", DOCUMENTS, QUERY)[:2] == (1, 1)


def test_another_language():
    text = "Die Brücken sind alt. Die Kapelle spielte."
    assert query_bias(text, text, "die Brücke", language="de").biased == 0.5


def test_the_papers_findings_on_duc_2007(shared):
    result = evaluate(read_examples(shared / "duc/DUC2007"), {}, baselines=False)
    best = "best peer (15)"
    assert result.mean(best, "density") > result.mean("humans", "density")
    assert result.mean(best, "repeats") > 2 * result.mean("humans", "repeats")
    correlations = result.bias_correlations()
    systems, people = (correlations[group]["binomial"]["rouge-2"] for group in ("peers", "people"))
    assert (systems.n, people.n) == (13, 10)
    assert systems.r < -0.5
    assert systems.p_value < 0.05 < people.p_value
    assert max(map(len, str(result).splitlines())) < 100


def test_the_benchmark_rebuilds_the_tables_of_all_three_years(tmp_path):
    folders = [mini.write_duc(tmp_path / str(year), year) for year in mini.LAYOUTS]
    plot = tmp_path / "plot.png"
    command = ["-m", "benchmarks.katragadda2009", *folders, "--model", "lead", "--plot", plot]
    report = subprocess.check_output(
        [sys.executable, *command], cwd=Path(__file__).parent.parent, text=True
    )
    for year in mini.LAYOUTS:
        # Of six lines, four are positive and one negative. Two positive ones name the bridge.
        assert f"| {year} | title, stems | 6 | 4 | 2 | 1 | 0 | 50.00 | 0.00 | 33.33 |" in report
    assert report.count("| lead |") == 1
    assert "| lead |" in report.partition("Our models on DUC-2007")[2]
    assert plot.read_bytes().startswith(b"\x89PNG")
