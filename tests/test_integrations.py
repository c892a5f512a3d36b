import asyncio
import re

import pytest
from conftest import filler
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_classic.retrievers import ContextualCompressionRetriever
from langchain_core.documents import Document
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.vectorstores import InMemoryVectorStore
from langchain_text_splitters import RecursiveCharacterTextSplitter
from llama_index.core import Document as LlamaDocument
from llama_index.core import MockEmbedding, VectorStoreIndex
from llama_index.core.llms import MockLLM
from llama_index.core.node_parser import TokenTextSplitter
from llama_index.core.query_engine import RetrieverQueryEngine
from llama_index.core.schema import MetadataMode, NodeWithScore, TextNode

from summarizer import Index, Summarizer, split_sentences
from summarizer.integrations import llama_index
from summarizer.integrations.langchain import SummarizerCompressor, SummarizerRetriever
from summarizer.integrations.llama_index import SummarizerPostprocessor

CHUNKS = {
    "bees": "Bees swarm in May. A hive holds fifty thousand bees.",
    "kiln": "Clay dries for a week. The kiln reaches 1,200 degrees. Glaze goes on last.",
}
QUESTION = "What temperature does the kiln reach?"
ANSWER = "The kiln reaches 1,200 degrees."


def test_inside_a_langchain_retriever():
    documents = [Document(text, metadata={"source": name}) for name, text in CHUNKS.items()]
    store = InMemoryVectorStore.from_documents(documents, DeterministicFakeEmbedding(size=8))
    retriever = ContextualCompressionRetriever(
        base_compressor=SummarizerCompressor(words=6), base_retriever=store.as_retriever()
    )
    (found,) = retriever.invoke(QUESTION)
    metadata = found.metadata
    assert found.page_content == ANSWER
    assert (
        CHUNKS[metadata["source"]][metadata["sentence_start"] : metadata["sentence_end"]] == ANSWER
    )
    assert asyncio.run(retriever.ainvoke(QUESTION)) == [found]
    assert documents[1].metadata == {"source": "kiln"}


def test_budgets_and_models_of_a_compressor():
    documents = [Document(text) for text in CHUNKS.values()]
    compressor = SummarizerCompressor(model="mc-svm", share=0.3, length=len)
    kept = " ".join(d.page_content for d in compressor.compress_documents(documents, QUESTION))
    assert 0 < len(kept) <= 0.3 * sum(map(len, CHUNKS.values()))
    assert compressor.compress_documents([], QUESTION) == []


def test_inside_a_llama_index_query_engine():
    nodes = [
        TextNode(text=text, metadata={"source": name}, start_char_idx=100)
        for name, text in CHUNKS.items()
    ]
    index = VectorStoreIndex(nodes, embed_model=MockEmbedding(8), transformations=[lambda x: x])
    engine = index.as_query_engine(
        MockLLM(), node_postprocessors=[SummarizerPostprocessor(sentences=1)]
    )
    (found,) = engine.query(QUESTION).source_nodes
    node = found.node
    assert (node.text, node.metadata["source"]) == (ANSWER, "kiln")
    assert CHUNKS["kiln"][node.start_char_idx - 100 : node.end_char_idx - 100] == ANSWER
    assert "sentence_start" not in node.get_content(MetadataMode.LLM)
    assert SummarizerPostprocessor().postprocess_nodes([found])[0].node.text == ANSWER


def compressed(texts, query, **settings):
    chunks = [Document(text, metadata={"source": "guide.md"}) for text in texts]
    return [
        d.page_content for d in SummarizerCompressor(**settings).compress_documents(chunks, query)
    ]


def prompt_of(nodes):
    return "\n\n".join(found.node.get_content(MetadataMode.LLM) for found in nodes)


@pytest.mark.parametrize(
    ("chunk", "query", "kept"),
    [
        ("Set the heat:\n\n```sh\nkiln --heat 1200\n```\n\nThen wait.", "heat", "kiln --heat 1200"),
        ("kiln --heat 1200\n> ready\n```\n\nThen wait.", "heat", "kiln --heat 1200\n> ready"),
        ("Then wait.\n\n```toml\n# heat\nheat = 1200", "heat", "# heat\nheat = 1200"),
        ("steps = [\n    ('raku', 950),\n]\n\nThen wait.", "raku", "('raku', 950),"),
        ("| Raku | 950 |\n| Bisque | 1000 |\n\nThen wait.", "bisque", "Bisque | 1000"),
        ("| Firing | Heat |\n|---|---|\n| Raku | 950 |", "raku", "Firing | Heat"),
        ("Then wait.\n\nraku    950   12\nbisque  1000  14\n\nRest.", "raku", "raku    950   12"),
        (
            "Clay dries.\n\n> Warning: never open\n> a hot kiln.",
            "open",
            "Warning: never open a hot kiln.",
        ),
        ("To fire:\n\n1. Load the kiln.\n2. Shut the door.", "door", "2. Shut the door."),
        (
            "Clay dries.\n\nHowever, glaze cracks in frost.",
            "frost",
            "However, glaze cracks in frost.",
        ),
    ],
)
def test_whatever_a_chunk_holds_can_be_kept(chunk, query, kept):
    assert any(text.startswith(kept) for text in compressed([chunk], query, words=14))


HALVES = [
    "Plans differ. It is not true that customers on the free",
    "customers on the free plan can export their data. Ask us.",
]


@pytest.mark.parametrize("chunks", [HALVES, HALVES[::-1], [*HALVES, HALVES[0]]])
def test_overlapping_chunks_are_joined(chunks):
    assert compressed(chunks, "Can free customers export?", sentences=1) == [
        "It is not true that customers on the free plan can export their data."
    ]


def test_chunks_of_different_sources_are_not_joined_and_no_half_is_kept():
    chunks = [Document(text, metadata={"source": str(n)}) for n, text in enumerate(HALVES)]
    kept = SummarizerCompressor().compress_documents(chunks, "Can free customers export?")
    assert {document.page_content for document in kept} == {"Plans differ.", "Ask us."}
    assert compressed(['<div class="note">\n\nAsk us.\n\n</div>'], "ask") == ["Ask us."]
    assert compressed(["| 950 |\n| Bisque | 1000 |\n| Gla"], "950") == ["Bisque | 1000"]


def test_records_without_full_stops_are_whole():
    tickets = ["The app crashes when I log in with my phone", "Export is slow"]
    assert compressed(tickets, "crash", sentences=1) == tickets[:1]


@settings(max_examples=40)
@given(
    st.integers(0, 99), st.integers(40, 300), st.sampled_from([0, 30]), st.booleans(), st.randoms()
)
def test_no_result_is_a_fragment(seed, size, overlap, is_placed, random):
    text = filler(seed, 40).replace("gull", "McGull")
    # Unlike filler, real text seldom says twenty characters twice.
    text = re.sub(r"\b(?:a|near)\b", lambda word: f"{word[0]} no{word.start()}", text)
    splitter = RecursiveCharacterTextSplitter(
        chunk_size=size, chunk_overlap=overlap, add_start_index=is_placed
    )
    chunks = splitter.create_documents([text], [{"source": "log"}])
    chunks = random.sample(chunks, len(chunks) // 2 + 1)
    kept = SummarizerCompressor(share=1).compress_documents(chunks, "barge pilot")
    assert {d.page_content for d in kept} <= {sentence.text for sentence in split_sentences(text)}
    assert len({document.id for document in kept}) == len(kept)


@pytest.mark.parametrize("query", ["Which crane lifted a lamp?", "Describe the harbour.", None])
def test_the_budget_is_filled(query):
    kept = compressed([filler(n, 40) for n in range(5)], query, words=1000)
    assert 980 <= len(" ".join(kept).split()) <= 1000


@pytest.mark.parametrize("budget", [60, 300, 900])
def test_the_budget_holds_for_the_prompt_that_llama_index_builds(budget):
    metadata = [
        {"file_path": f"/a/long/way/down/to/log-{n}.txt", "owner": "port"} for n in range(4)
    ]
    documents = [LlamaDocument(text=filler(n, 30), metadata=m) for n, m in enumerate(metadata)]
    splitter = TokenTextSplitter(chunk_size=90, chunk_overlap=25, tokenizer=str.split)
    nodes = splitter.get_nodes_from_documents(documents)
    adapter = SummarizerPostprocessor(words=budget, length=len)
    kept = adapter.postprocess_nodes([NodeWithScore(node=n) for n in nodes], query_str="crane lamp")
    assert budget - 120 < len(prompt_of(kept)) <= budget
    assert kept and ("file_path" in prompt_of(kept)) == (budget > 60)
    assert len({found.node.node_id for found in kept}) == len(kept)
    texts = {document.doc_id: document.text for document in documents}
    for node in (found.node for found in kept):
        assert texts[node.ref_doc_id][node.start_char_idx : node.end_char_idx] == node.text


def test_a_saved_adapter_keeps_its_settings_or_refuses(examples, tmp_path):
    for model in ("mc-svm", Summarizer.load("mc-svm")):
        saved = SummarizerPostprocessor(model=model, words=9).to_json()
        restored = SummarizerPostprocessor.from_json(saved)
        assert (restored.model.pipeline_.recipe.name, restored.words) == ("mc-svm", 9)
    fitted = Summarizer(folds=0).fit(examples)
    for name, value in (("length", len), ("model", fitted)):
        saved = SummarizerPostprocessor(**{name: value}).to_dict()
        with pytest.raises(ValueError, match=f"{name} could not be saved"):
            SummarizerPostprocessor.from_dict(dict(saved))
        assert getattr(SummarizerPostprocessor.from_dict(saved, **{name: value}), name) is value
    fitted.save(tmp_path / "model")
    saved = SummarizerCompressor(model=tmp_path / "model").model_dump()
    assert SummarizerCompressor(**saved).model.pipeline_.digest() == fitted.pipeline_.digest()


def test_an_index_is_a_retriever_in_both_frameworks(tmp_path):
    for name, text in CHUNKS.items():
        (tmp_path / f"{name}.txt").write_text(text)
    Index(path := tmp_path / "all.index").add_paths(tmp_path)
    (found,) = SummarizerRetriever(index=path, words=6).invoke(QUESTION)
    assert (found.page_content, found.metadata["source"]) == (ANSWER, str(tmp_path / "kiln.txt"))
    retriever = llama_index.SummarizerRetriever(index=Index(path), sentences=1, path="kiln.txt")
    (found,) = RetrieverQueryEngine.from_args(retriever, MockLLM()).query(QUESTION).source_nodes
    assert prompt_of([found]) == f"source: {tmp_path / 'kiln.txt'}\n\n{ANSWER}"


def test_the_retrievers_order_settles_what_the_words_do_not():
    chunks = ["The north kiln reaches 900 degrees.", "The south kiln reaches 950 degrees."]
    for given_order in (chunks, chunks[::-1]):
        assert compressed(given_order, QUESTION, sentences=1) == given_order[:1]


def test_a_question_is_answered_though_every_chunk_is_on_its_subject():
    faults = ["damp clay", "cold air", "thick walls", "worn shelves", "fast heat", "poor glaze"]
    chunks = [f"Cracks in pots often come from {fault}. You can mend pots." for fault in faults]
    answer = "Slow drying under a cloth prevents cracks."
    query = "How do I prevent cracks in my pots?"
    assert answer in compressed([answer, *chunks], query, words=20)


def test_a_stop_between_two_pieces_of_code_ends_its_sentence():
    assert compressed(["Set `a.b` first. Then `c.d` runs."], "runs") == [
        "Set `a.b` first.",
        "Then `c.d` runs.",
    ]


def test_a_link_and_a_listing_inside_a_sentence_do_not_cut_it():
    link = 'The `kiln` has a cone; see [Table\xa02.1](k.html "Table\xa02.1.\xa0Heats"). It is hot.'
    assert compressed([link], "cone", words=50)[0].endswith('Heats").')
    for opening in ("A kiln set as", "Clay dries first. " * 6 + "A kiln set as"):
        chunk = f"{opening}\n\n```\nHEAT(950)\n```\n\nfires raku in an hour. Then it cools."
        (kept,) = [text for text in compressed([chunk], "raku", words=90) if "raku" in text]
        assert kept.startswith("A kiln set as") and "HEAT(950)" in kept


OPTIONS = (
    "`-q`  \nThis flag makes the kiln quiet.\n\n`-s`  \n`--soak`  \nThis flag holds the heat. "
    "The default is ten minutes.\n\n### cool_rate\n\nSets how fast the kiln cools."
)


@pytest.mark.parametrize(
    ("query", "kept"),
    [
        ("Which flag holds the heat?", ["`-s`  \n`--soak`", "This flag holds the heat."]),
        ("How fast does it cool?", ["cool_rate", "Sets how fast the kiln cools."]),
    ],
)
def test_a_definition_comes_with_its_term(query, kept):
    assert compressed([OPTIONS], query, words=8) == kept
    assert compressed([OPTIONS], query, sentences=1) == kept[1:]


def test_no_definition_is_lost_for_how_it_opens():
    assert " ".join(compressed([OPTIONS], "kiln", words=99)).split() == [
        word for word in OPTIONS.split() if word != "###"
    ]
