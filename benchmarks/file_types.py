"""Times each type of file, small and large: read in Python, and summarized by the command.

    python -m benchmarks.file_types FOLDER

The files are made in FOLDER once, which needs LibreOffice, pandoc and the `ocr` extra.
"""

import argparse
import csv
import mailbox
import subprocess
import sys
import time
from pathlib import Path

import pypdfium2

from benchmarks import office_samples
from benchmarks.office_samples import sentence
from summarizer import read_documents
from tests.compound_files import outlook_message

_LARGE = {"paragraphs": 5000, "rows": 20_000, "slides": 200}
_CSV_ROWS, _MESSAGES, _PAGES = 100_000, 1000, 6


def _write_others(folder: Path, is_large: bool) -> None:
    lines = list(map(sentence, range(_LARGE["paragraphs"] if is_large else 5)))
    with (folder / "survey.csv").open("w", newline="") as file:
        rows = ((n, "2024-04-01", sentence(n)) for n in range(_CSV_ROWS if is_large else 5))
        csv.writer(file).writerows([("id", "day", "comment"), *rows])
    (folder / "manual.mdx").write_text("".join(f"<Step>\n  {x}\n</Step>\n\n" for x in lines))
    (folder / "mail.msg").write_bytes(outlook_message("Log", "\n\n".join(lines)))
    box = mailbox.mbox(folder / "mail.mbox")
    for line in lines[:_MESSAGES]:
        box.add(f"From: ann@example.org\nSubject: Log\n\n{line}\n")
    box.close()
    clocks = [time.strftime("%H:%M:%S", time.gmtime(3 * n)) for n in range(len(lines))]
    for name, head, timing in (
        ("talk.srt", "", "{0}\n{1},000 --> {1},900"),
        ("talk.vtt", "WEBVTT\n\n", "{1}.000 --> {1}.900"),
        ("talk.sbv", "", "{1}.000,{1}.900"),
    ):
        cues = (f"{timing.format(n + 1, clocks[n])}\n{line}\n\n" for n, line in enumerate(lines))
        (folder / name).write_text(head + "".join(cues))


def _scan(source: Path, folder: Path, count: int) -> None:
    command = ["soffice", "--convert-to", "pdf", "--outdir", folder.parent, source]
    subprocess.run(command, check=True, capture_output=True)
    file = pypdfium2.PdfDocument(folder.parent / f"{source.stem}.pdf")
    first, *rest = (file[n].render(200 / 72, grayscale=True).to_pil() for n in range(count))
    for name in ("scan.png", "scan.jpg"):
        first.save(folder / name)
    first.save(folder / "scan.pdf", save_all=True, append_images=rest, resolution=200)
    # Saving has left JPEG's settings on the pictures.
    first, *rest = (picture.copy() for picture in (first, *rest))
    first.save(folder / "scan.tif", save_all=True, append_images=rest, compression="tiff_lzw")


def _seconds(path: Path) -> tuple[float, float]:
    start = time.perf_counter()
    read_documents(path)
    middle = time.perf_counter()
    command = [sys.executable, "-m", "summarizer", "summarize", path, "-q", "boat crossing"]
    subprocess.run(command, check=True, capture_output=True)
    return middle - start, time.perf_counter() - middle


def main() -> None:
    """Print a table in Markdown."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    root = parser.parse_args().folder
    small, large = root / "small", root / "large"
    for folder in (small, large):
        if not folder.exists():
            office_samples.save(folder, **(_LARGE if folder is large else {}))
            _write_others(folder, folder is large)
            _scan(folder / "report.odt", folder, _PAGES if folder is large else 1)
    print("| Type | Small: read, s | Command, s | Large: MB | Read, s | Command, s |")
    print("|---" * 6 + "|")
    # The first reading of a type imports its library.
    read_documents(small)
    for path in sorted(set(small.iterdir()) - set(small.glob("drawn.*"))):
        other = large / path.name
        figures = (*_seconds(path), other.stat().st_size / 1e6, *_seconds(other))
        print(
            f"| `{path.suffix}` | "
            + "{:.3f} | {:.2f} | {:.2f} | {:.2f} | {:.2f} |".format(*figures)
        )


if __name__ == "__main__":
    main()
