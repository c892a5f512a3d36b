import json
import shutil

import duc_miniature as mini
import pytest

from summarizer import SummarizerError
from summarizer.datasets.reading import read_examples
from summarizer.evaluation import read_summaries

GOOD = {"id": "a", "query": "Why?", "documents": ["The café shut."], "references": ["It shut."]}


def write_lines(folder, *records):
    lines = [r if isinstance(r, str) else json.dumps(r, ensure_ascii=False) for r in records]
    path = folder / "notes.jsonl"
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def test_every_key_of_a_line(tmp_path):
    documents = [
        {"text": "Es regnet.", "id": 7, "title": "Wetter", "date": "2020-01-02"},
        {"sentences": ["Erstens. Noch eins", "Zweitens"]},
    ]
    extras = {"words": 40.0, "marked": ["Zweitens"], "answer": "eins", "language": "German"}
    record = GOOD | extras | {"documents": documents, "kind": "chat", "other": None}
    (example,) = read_examples(write_lines(tmp_path, record))
    assert (example.id, example.query, example.references) == ("a", "Why?", ("It shut.",))
    assert (example.words, example.marked, example.answer) == (40, ("Zweitens",), "eins")
    assert (example.language, example.kind) == ("de", "chat")
    first, second = example.documents
    assert (first.id, first.title, first.date) == ("7", "Wetter", "2020-01-02")
    assert [second.text[block.start : block.end] for block in second.blocks] == documents[1][
        "sentences"
    ]


def test_only_documents_are_required(tmp_path):
    (example,) = read_examples(write_lines(tmp_path, {"documents": ["Rain."], "words": None}))
    assert (example.query, example.references, example.words) == (None, (), 250)
    assert (example.kind, example.language) == ("notes", "en")


def test_a_budget_may_be_quoted(tmp_path):
    assert read_examples(write_lines(tmp_path, GOOD | {"words": "50"}))[0].words == 50


def test_a_file_is_found_beside_the_list_and_shared(tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/one.txt").write_text("Rain fell.")
    plain = {"documents": [{"path": "texts/one.txt"}]}
    named = {"documents": [{"path": "texts/one.txt", "id": "mine", "title": "Rain"}]}
    first, second, third = (
        example.documents[0]
        for example in read_examples(write_lines(tmp_path, plain, plain, named))
    )
    assert first is second
    assert (first.id, first.text) == ("texts/one.txt", "Rain fell.")
    assert (third.id, third.title, third.text) == ("mine", "Rain", "Rain fell.")


def test_a_path_may_be_a_folder(tmp_path):
    (tmp_path / "texts").mkdir()
    for name in ("one", "two"):
        (tmp_path / f"texts/{name}.txt").write_text(f"Text {name}.")
    (example,) = read_examples(write_lines(tmp_path, {"documents": [{"path": "texts"}]}))
    assert [document.text for document in example.documents] == ["Text one.", "Text two."]
    assert len({document.id for document in example.documents}) == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_line_ends_and_blank_lines(tmp_path, encoding, line_end):
    line = json.dumps(GOOD, ensure_ascii=False)
    path = tmp_path / "saved.jsonl"
    path.write_bytes(line_end.join([line, "", "  ", line, ""]).encode(encoding))
    assert [e.documents[0].text for e in read_examples(path)] == ["The café shut."] * 2


def test_a_line_separator_in_a_string_ends_no_line(tmp_path):
    text = "One.\u2028Two.\x85Three."
    assert read_examples(write_lines(tmp_path, {"documents": [text]}))[0].documents[0].text == text


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"documents": ["x"', "not valid JSON"),
        ("[1]", "an example must be an object, not a list"),
        pytest.param("[" * 100_000, "recursion", id="deep"),
        ({"docs": ["x"]}, '"documents" is missing'),
        ({"documents": "x"}, '"documents" must be a list, not a string'),
        ({"documents": []}, "No documents"),
        ({"documents": [3]}, "a document must be a string or an object, not a number"),
        ({"documents": [{"body": "x"}]}, 'a document needs "text"'),
        ({"documents": [{"path": "gone.txt"}]}, "gone.txt"),
        ({"documents": [{"text": "x", "date": "01/02/2024"}]}, "like 2024-01-31"),
        (GOOD | {"references": "x"}, '"references" must be a list of strings'),
        (GOOD | {"marked": [1]}, 'each of "marked" must be a string'),
        (GOOD | {"query": ["x"]}, '"query" must be a string'),
        (GOOD | {"words": 0}, "words must be a whole number"),
        (GOOD | {"language": "xx"}, "'xx' is not supported"),
    ],
)
def test_a_bad_line_is_named(tmp_path, bad, cause):
    with pytest.raises(SummarizerError, match=rf"notes\.jsonl, line 3: .*{cause}"):
        read_examples(write_lines(tmp_path, GOOD, "", bad))


def test_paths_without_examples(tmp_path):
    with pytest.raises(FileNotFoundError, match="no such file or folder"):
        read_examples(tmp_path / "gone")
    with pytest.raises(SummarizerError, match="not a DUC folder"):
        read_examples(tmp_path)
    with pytest.raises(SummarizerError, match="no examples"):
        read_examples(write_lines(tmp_path, ""))


def test_summaries_are_read_by_id(tmp_path):
    lines = [{"id": 1, "text": "Rain.", "sentences": []}, {"id": "b", "error": "No documents."}]
    assert read_summaries(write_lines(tmp_path, *lines)) == {"1": "Rain.", "b": ""}
    with pytest.raises(SummarizerError, match="line 2: there is already a summary"):
        read_summaries(write_lines(tmp_path, lines[0], lines[0]))
    with pytest.raises(SummarizerError, match=r'line 1: .* "id" and a "text"'):
        read_summaries(write_lines(tmp_path, {"id": "a", "summary": "Rain."}))


@pytest.mark.parametrize("year", mini.LAYOUTS)
def test_each_year_of_duc(tmp_path, year):
    (example,) = read_examples(mini.write_duc(tmp_path, year))
    assert (example.id, example.kind, example.words) == (mini.LAYOUTS[year].topic, "news", 250)
    assert example.query == f"{mini.TITLE}. {mini.NARRATIVE}"
    assert [d.id for d in example.documents] == [mini.document_name(n, year) for n in (0, 1)]
    assert mini.STRIKE in example.documents[0].text
    assert dict(zip(example.reference_ids, example.references, strict=True)) == mini.REFERENCES
    assert example.pyramid.n_references == 3
    assert [unit.weight for unit in example.pyramid.units] == [3, 2, 2, 1]
    assert [line.n_units for line in example.source_lines] == [1, 1, 0, 1, 1, None]

    assert list(example.peers) == ["1", "2", "15"]
    for name, (sentences, score) in mini.PEERS.items():
        (annotation,) = example.peers[name].annotations
        assert example.peers[name].text == "\n".join(sentences)
        assert annotation.sentences == tuple(sentences)
        assert annotation.units == tuple({unit} - {None} for unit in sentences.values())
        assert annotation.published_score == score


def test_a_second_annotator_counts_but_a_second_copy_does_not(tmp_path):
    layout = mini.LAYOUTS[2006]
    first = mini.write_duc(tmp_path) / layout.pan.format(2)
    second = first.with_name(first.name.replace("100", "101"))
    second.write_text(mini.annotation_file({mini.FERRY: None, mini.BAND: None}, layout))
    with (tmp_path / layout.scores).open("a") as table:
        table.write("D0601\t02\t0.0\t0\t0\n")
    shutil.copytree(first.parent, tmp_path / "backup")
    annotations = read_examples(tmp_path)[0].peers["2"].annotations
    assert [(a.units[0], a.published_score) for a in annotations] == [({4}, 0.1429), (set(), 0)]


def test_a_person_outside_the_pyramid_is_also_a_peer(tmp_path):
    layout = mini.LAYOUTS[2005]
    mini.write_duc(tmp_path, 2005)
    (tmp_path / layout.rouge / f"models/{layout.stem}.D").write_text(mini.FLOOD)
    (tmp_path / layout.pan.format("D")).write_text(mini.annotation_file({mini.FLOOD: 1}, layout))
    (example,) = read_examples(tmp_path)
    assert (example.reference_ids[-1], example.pyramid.n_references) == ("D", 3)
    assert example.peers["D"].annotations[0].units == ({1},)


def test_topics_without_documents_are_named(tmp_path):
    shutil.rmtree(mini.write_duc(tmp_path) / "duc2006_docs")
    with pytest.raises(SummarizerError, match=r"not their documents.*D0601A"):
        read_examples(tmp_path)


@pytest.mark.parametrize("damage", ["", "<pyramid><scu", "<other/>", "<pyramid><scu/></pyramid>"])
def test_a_damaged_pyramid_is_named(tmp_path, damage):
    (mini.write_duc(tmp_path) / mini.LAYOUTS[2006].pyramid).write_text(damage)
    with pytest.raises(SummarizerError, match=r"Cannot read .*D0601\.pyr"):
        read_examples(tmp_path)


def test_external_entities_are_not_resolved(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("from another file")
    (mini.write_duc(tmp_path) / mini.LAYOUTS[2006].scu).write_text(
        f'<!DOCTYPE collection [<!ENTITY other SYSTEM "{other.as_uri()}">]>'
        '<collection><document name="d"><line>Text &other;</line></document></collection>'
    )
    assert [line.text for line in read_examples(tmp_path)[0].source_lines] == ["Text"]


@pytest.mark.parametrize(
    ("year", "topics", "peers", "lines"),
    [(2006, 50, 35, (14_747, 1053, 1407)), (2007, 23, 13, (12_832, 937, 975))],
)
def test_the_real_duc_folders(shared, year, topics, peers, lines):
    examples = read_examples(shared / f"duc/DUC{year}")
    assert len(examples) == topics
    assert {(len(e.documents), len(e.references), len(e.peers)) for e in examples} == {
        (25, 4, peers)
    }
    counts = [line.n_units for example in examples for line in example.source_lines]
    assert (len(counts), sum(map(bool, counts)), counts.count(0)) == lines
