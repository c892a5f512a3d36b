"""Rerank with sentence-transformers: jobs on standard input, scores and seconds on the output.

It runs in an environment of its own, since it needs an older `tokenizers` than `semantic` does.
"""

import json
import sys
import time


def main(repository: str) -> None:
    """Score each job's texts against its query."""
    from sentence_transformers import CrossEncoder

    network, jobs = CrossEncoder(repository), json.load(sys.stdin)
    network.predict([("Is the tool warm?", text) for text in jobs[0][1]])
    start = time.perf_counter()
    scores = [network.predict([(query, text) for text in texts]).tolist() for query, texts in jobs]
    json.dump([time.perf_counter() - start, scores], sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])
