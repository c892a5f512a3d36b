"""A LlamaIndex node postprocessor."""

from summarizer.core.errors import missing_extra

try:
    from llama_index.core.postprocessor.types import BaseNodePostprocessor
    from llama_index.core.schema import MetadataMode, NodeWithScore, QueryBundle, TextNode
except ImportError as error:
    raise missing_extra("The LlamaIndex adapter", "llama-index") from error

from summarizer.integrations.chunks import ChunkSettings


class SummarizerPostprocessor(ChunkSettings, BaseNodePostprocessor):
    """Cuts retrieved nodes down to the sentences that answer the query, within one budget."""

    @classmethod
    def class_name(cls) -> str:
        """The name under which LlamaIndex serializes it."""
        return "SummarizerPostprocessor"

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        """One node for each sentence, with its source's metadata and links, and its offsets."""
        texts = [found.node.get_content(MetadataMode.NONE) for found in nodes]
        query, results = query_bundle.query_str if query_bundle else None, []
        for index, sentence, added in self._choose(texts, query):
            source = nodes[index].node
            offset = getattr(source, "start_char_idx", None)
            node = TextNode(
                id_=f"{source.node_id}:{sentence.start}",
                text=sentence.text,
                metadata=source.metadata | added,
                relationships=dict(source.relationships),
                # The offsets are for programs, and would only spend a prompt's tokens.
                excluded_llm_metadata_keys=[*source.excluded_llm_metadata_keys, *added],
                excluded_embed_metadata_keys=[*source.excluded_embed_metadata_keys, *added],
                start_char_idx=None if offset is None else offset + sentence.start,
                end_char_idx=None if offset is None else offset + sentence.end,
            )
            results.append(NodeWithScore(node=node, score=sentence.score))
        return results
