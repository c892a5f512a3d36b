"""A LangChain document compressor."""

from collections.abc import Sequence

from summarizer.core.errors import missing_extra

try:
    from langchain_core.callbacks import Callbacks
    from langchain_core.documents import BaseDocumentCompressor, Document
except ImportError as error:
    raise missing_extra("The LangChain adapter", "langchain") from error

from summarizer.integrations.chunks import ChunkSettings


class SummarizerCompressor(ChunkSettings, BaseDocumentCompressor):
    """Cuts retrieved documents down to the sentences that answer the query, within one budget."""

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks | None = None
    ) -> Sequence[Document]:
        """One document for each sentence, with its source's id and metadata, and its offsets."""
        chosen = self._choose([document.page_content for document in documents], query)
        return [
            Document(
                sentence.text, id=documents[index].id, metadata=documents[index].metadata | added
            )
            for index, sentence, added in chosen
        ]
