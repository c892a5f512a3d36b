import json
import os
import pty
import subprocess
import sys

import pytest
from conftest import ROOT

REPORTS = ROOT / "examples" / "reports"
EXAMPLES = ROOT / "examples" / "examples.jsonl"
DELAY = "What delayed the bridge?"


def test_a_pipe_gets_plain_text(run, model, reports):
    result = run("summarize", REPORTS, "-q", DELAY, "--words", 60)
    assert (result.stdout, result.stderr) == (model.summarize(reports, DELAY, 60).text + "\n", "")


def test_a_terminal_gets_citations_and_no_control_characters(tmp_path):
    (tmp_path / "a\x1b[2J.txt").write_text("Chair: We \x1b]0;x\x07fixed the gate.\nClerk: I agree.")
    reader, writer = pty.openpty()
    command = [sys.executable, "-m", "summarizer", "summarize", tmp_path, "-q", "gate"]
    subprocess.run(command, stdout=writer, check=True)
    shown = os.read(reader, 10_000).decode()
    assert "[1] " in shown
    assert "Chair: We" in shown
    assert not any(code in shown for code in ("\x1b[2J", "\x1b]", "\x07"))


def test_json(run):
    found = json.loads(run("summarize", REPORTS, "-q", "terns", "--format", "json").stdout)
    first = found["sentences"][0]
    source = (REPORTS / "wildlife-survey.txt").read_text()[first["start"] : first["end"]]
    assert first["document"].endswith("wildlife-survey.txt")
    assert first["text"] == " ".join(source.split())
    assert found["answers_query"] is True


def test_several_queries(run):
    result = run("summarize", REPORTS, "-q", "terns", "-q", "toll", "-f", "json", "--explain")
    terns, toll = json.loads(result.stdout)
    assert (terns["sentences"][0]["query_words"], toll["query"]) == (["terns"], "toll")


def test_explain(run):
    shown = run("summarize", REPORTS, "-q", DELAY, "--explain").stdout
    assert "Query words: delayed, bridge" in shown
    assert "Similar, in " in shown


@pytest.mark.parametrize("arguments", [[], ["-"]])
def test_standard_input(run, arguments):
    assert (
        run("summarize", *arguments, input="It cost £5.".encode("cp1252")).stdout == "It cost £5.\n"
    )


def test_what_a_reader_must_know_goes_to_standard_error(run, tmp_path):
    (tmp_path / "good.txt").write_text("The gate is green.")
    (tmp_path / "bad.pdf").write_bytes(b"%PDF-1.4 broken")
    result = run("summarize", tmp_path, "-q", "Who won the chess final?")
    assert (result.exit_code, result.stdout) == (0, "The gate is green.\n")
    assert "bad.pdf" in result.stderr
    assert "nothing on the query" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["summarize", "missing.txt"], "missing.txt: no such file"),
        (["summarize", "empty"], "No documents"),
        (["summarize", "blank.txt"], "no sentences"),
        (["summarize", REPORTS, "--words", 0], "--words"),
        (["summarize", REPORTS, "--words", 1], "The shortest needs"),
        (["summarize", REPORTS, "--model", "nothing"], "No model 'nothing'"),
        (["summarize", REPORTS, "--model", "empty"], "not a model"),
        (["summarize", REPORTS, "--language", "xx"], "not supported"),
        (["train", EXAMPLES, "--recipe", "nothing", "-o", "m"], "Unknown recipe"),
        (["train", EXAMPLES, "-o", "."], "not a model"),
        (["train", EXAMPLES, "-o", "m", "--jobs", 0], "n_jobs"),
        (["train", "bad.jsonl", "-o", "m"], "line 2"),
        (["evaluate", "bad.jsonl"], "line 2"),
        (["batch", EXAMPLES, "-o", "no/such/folder/out.jsonl"], "No such file"),
    ],
)
def test_a_mistake_gets_a_message(run, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "blank.txt").write_text(" \n")
    (tmp_path / "bad.jsonl").write_text('{"documents": ["Fine."]}\n{broken')
    result = run(*arguments)
    assert result.exit_code != 0
    assert message in result.stderr
    assert not result.stdout


def test_train_then_evaluate(run, tmp_path):
    trained = run("train", EXAMPLES, "--recipe", "mc-svm", "-o", tmp_path / "m", "-j", 1).stdout
    assert "new model" in trained
    assert "default" in trained
    found = json.loads(
        run("evaluate", EXAMPLES, "-m", tmp_path / "m", "-f", "json", "-j", 1).stdout
    )
    assert list(found["systems"])[1:] == ["lead", "tf-idf", "lexrank", "bm25"]
    assert "had trained on 6 of these 6" in found["notices"][0]
