"""Records what the networks of the format-1 models take and give.

It ran in a checkout of commit ab89fad, which also trained and saved those models, and it uses that
commit's modules: python record_format_1.py
"""

import json
from pathlib import Path

import numpy as np
from summarizer.scorers import network, svm

from summarizer import Document, Summarizer
from summarizer.features import embedding
from summarizer.text.query import Query

HERE = Path(__file__).parent
CASES = json.loads((HERE / "cases.json").read_text("utf-8"))
predict, decide, encode = network.predict, svm.Svm.decide, embedding.encode
recorded, vectors = {}, {}


def keep(name, X, outputs):
    recorded[f"{case}.{name}.inputs"] = X.astype(np.float16)
    recorded[f"{case}.{name}.outputs"] = outputs.astype(np.float32)
    return outputs


def keep_vectors(texts):
    vectors.update(zip(texts, encode(texts), strict=True))
    return encode(texts)


network.predict = lambda weights, name, X: keep(name, X, predict(weights, name, X))
svm.Svm.decide = lambda self, weights, X: keep("svm", X, decide(self, weights, X))
embedding.encode = keep_vectors

for folder in sorted(HERE.glob("format-1-*/")):
    model, recorded = Summarizer.load(folder), {}
    for case, asked in enumerate(CASES["cases"]):
        documents = [
            Document(d["text"]) if "text" in d else Document.from_sentences(**d)
            for d in map(CASES["documents"].get, asked["documents"])
        ]
        pile = model.prepare(documents)
        scores = model.pipeline_.score(Query(pile, asked["query"]), len(pile))
        recorded[f"{case}.scores"] = scores.sentences.astype(np.float32)
        if scores.weigh_concepts:
            scores.weigh_concepts(np.arange(5))
    np.savez_compressed(HERE / f"{folder.name}.npz", **recorded)
np.savez_compressed(
    HERE / "encoder.npz", texts=list(vectors), vectors=np.float16([*vectors.values()])
)
