"""Fetch the documents that the training questions are about, from Debian 12's packages.

python -m benchmarks.fetch_piles
"""

import gzip
import json
import subprocess
import tempfile
from pathlib import Path

import click

from benchmarks.corpora import QUESTIONS


def unpack(package: str, version: str, folder: Path) -> None:
    """Unpack a package. Where updates have replaced its version, today's serves nearly as well."""
    if subprocess.run(
        ["apt-get", "download", "-qq", f"{package}={version}"], cwd=folder
    ).returncode:
        click.echo(f"{package} {version} is gone, so the current version is taken.", err=True)
        subprocess.run(["apt-get", "download", "-qq", package], cwd=folder, check=True)
    subprocess.run(["dpkg-deb", "-x", next(folder.glob("*.deb")), folder], check=True)


@click.command()
def main() -> None:
    """Fill each pile's folder, unless it is there."""
    for pile, packages in json.loads((QUESTIONS / "sources.json").read_bytes()).items():
        if (destination := QUESTIONS / "piles" / pile).exists():
            continue
        with tempfile.TemporaryDirectory(dir=destination.parent) as scratch:
            (files := Path(scratch, "files")).mkdir()
            for source in packages:
                folder = Path(tempfile.mkdtemp(dir=scratch))
                unpack(source["package"], source["version"], folder)
                for path in (folder / name for name in source["files"]):
                    data = (
                        gzip.decompress(path.read_bytes())
                        if path.suffix == ".gz"
                        else path.read_bytes()
                    )
                    (files / path.name.removesuffix(".gz")).write_bytes(data)
            files.rename(destination)


if __name__ == "__main__":
    main()
