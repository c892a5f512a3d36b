"""Sentences to tags, entities, roles, predicates and synsets, with spaCy's English pipeline."""

import os
import threading
import zlib
from collections import deque
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from summarizer.core.errors import MissingResourceError
from summarizer.languages.english import wordnet

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

PATH_VARIABLE = "SUMMARIZER_SPACY"

_PIPELINE = "en_core_web_sm"
# Larger batches take more memory and no less time.
_BATCH = 96
_MOST_CHARACTERS = 5000
_WORDNET_TAGS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_ROLES = {
    "nsubj": "subjects",
    "agent": "subjects",
    "dobj": "objects",
    "nsubjpass": "objects",
    "attr": "objects",
    "dative": "indirect_objects",
    "pobj": "indirect_objects",
}
_PRONOUNS = {
    **dict.fromkeys(("he", "him", "his", "she", "her"), "person"),
    **dict.fromkeys(("it", "its"), "thing"),
    **dict.fromkeys(("they", "them", "their"), "plural"),
}
_ANTECEDENT_SENTENCES = 3

_lock = threading.Lock()


class Analysis(NamedTuple):
    """One sentence. Words are kept as hashes, which is all that overlap needs.

    `predicates` and `relations` are the nodes and edges of the paper's "environment".
    """

    tags: list[str]
    entities: list[str]
    subjects: list[int]
    objects: list[int]
    indirect_objects: list[int]
    predicates: list[int]
    relations: list[int]
    synsets: list[int]


def parse_documents(documents: Sequence[Sequence[str]]) -> list[list[Analysis]]:
    """Analyse each document's sentences. Pronouns are resolved within a document."""
    sentences = [text[:_MOST_CHARACTERS] for document in documents for text in document]
    analyses = []
    # The zone frees the vocabulary that these texts add, and must not overlap another.
    with _lock, _pipeline().memory_zone():
        parsed = _pipeline().pipe(sentences, batch_size=_BATCH)
        for document in documents:
            recent: deque[dict[str, str]] = deque(maxlen=_ANTECEDENT_SENTENCES)
            analyses.append([_analyse(next(parsed), recent) for _ in document])
    return analyses


def version() -> str:
    """Which pipeline is installed."""
    with _lock:
        meta = _pipeline().meta
    return f"{meta['name']} {meta['version']}"


@cache
def _pipeline() -> "Language":
    import spacy

    name = os.environ.get(PATH_VARIABLE) or _PIPELINE
    try:
        return spacy.load(name, exclude=["senter"])
    except OSError as error:
        raise MissingResourceError(
            f"spaCy's English pipeline is needed, and {name!r} was not found. Get it with: "
            f"python -m spacy download {_PIPELINE}\nOr set {PATH_VARIABLE} to its folder."
        ) from error


def _analyse(sentence: "Doc", recent: deque[dict[str, str]]) -> Analysis:
    lemmas = _resolved_lemmas(sentence, recent)
    roles: dict[str, list[str]] = {role: [] for role in _ROLES.values()}
    relations, synsets = [], []
    for index, lemma in lemmas.items():
        token = sentence[index]
        head, relation = _governor(token)
        if relation in _ROLES:
            roles[_ROLES[relation]].append(lemma)
        if head.i != index and head.i in lemmas:
            relations.append(f"{lemmas[head.i]} {_ROLES.get(relation, 'modifier')} {lemma}")
        synsets.append(wordnet.first_synset(lemma, _WORDNET_TAGS.get(token.pos_, "n")))
    return Analysis(
        list(dict.fromkeys(token.pos_ for token in sentence if not token.is_punct)),
        [entity.label_ for entity in sentence.ents],
        _hashes(roles["subjects"]),
        _hashes(roles["objects"]),
        _hashes(roles["indirect_objects"]),
        _hashes(lemmas.values()),
        _hashes(relations),
        _hashes(filter(None, synsets)),
    )


def _resolved_lemmas(sentence: "Doc", recent: deque[dict[str, str]]) -> dict[int, str]:
    """The lemma of each content word, and of what each third-person pronoun stands for.

    A pronoun takes the nearest sentence's noun that agrees with it: the subject, or else the first.
    """
    lemmas: dict[int, str] = {}
    antecedents: dict[str, str] = {}
    recent.appendleft(antecedents)
    for token in sentence:
        tag = token.pos_
        if tag in _WORDNET_TAGS:
            lemmas[token.i] = token.lemma_.lower()
            if tag in ("NOUN", "PROPN") and token.dep_ != "compound":
                kind = _kind_of_noun(token)
                if kind not in antecedents or token.dep_ == "nsubj":
                    antecedents[kind] = lemmas[token.i]
        elif tag == "PRON":
            wanted = _PRONOUNS.get(token.lower_, "")
            if found := next((nouns[wanted] for nouns in recent if wanted in nouns), None):
                lemmas[token.i] = antecedents[wanted] = found
    return lemmas


def _kind_of_noun(token: "Token") -> str:
    if token.ent_type_ == "PERSON":
        return "person"
    return "plural" if token.tag_ in ("NNS", "NNPS") else "thing"


def _governor(token: "Token") -> tuple["Token", str]:
    """The word that a token depends on and how, looking through "and" and prepositions."""
    while token.dep_ == "conj":
        token = token.head
    if token.dep_ == "pobj":
        return token.head.head, "agent" if token.head.dep_ == "agent" else "pobj"
    return token.head, token.dep_


def _hashes(words: Iterable[str]) -> list[int]:
    return sorted({zlib.crc32(word.encode()) for word in words})
