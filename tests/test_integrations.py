import asyncio

from langchain_classic.retrievers import ContextualCompressionRetriever
from langchain_core.documents import Document
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.vectorstores import InMemoryVectorStore
from llama_index.core import MockEmbedding, VectorStoreIndex
from llama_index.core.llms import MockLLM
from llama_index.core.schema import MetadataMode, TextNode

from summarizer.integrations.langchain import SummarizerCompressor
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
