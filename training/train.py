"""Write the classifier's weights into the package: python -m training.train DATA"""

import argparse
import json
from pathlib import Path

import numpy as np

from training.corpus import own_rows, public_rows
from training.fit import calibrate, common_words, fit, held_out_scores, tabulate
from whoasks.measures.classifier import WEIGHTS, version
from whoasks.measures.language import COMMON_WORDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder with {xstest,reuter,speechmap}.jsonl.gz")
    rows = public_rows(parser.parse_args().data) + own_rows()
    # First, because reading a reply starts with telling its language.
    words = json.dumps(common_words(rows), ensure_ascii=False, indent=0)
    COMMON_WORDS.write_bytes(f"{words}\n".encode())
    table = tabulate(rows)
    sharpness = calibrate(table, held_out_scores(table))
    model = fit(table, list(range(len(table.rows))), sharpness)
    np.savez_compressed(WEIGHTS, **model._asdict())
    print(
        f"Version {version()}: {len(rows):,} rows, "
        f"{len(table.keys):,} features, sharpness {sharpness:.2f}, "
        f"{WEIGHTS.stat().st_size / 1e6:.1f} MB"
    )


if __name__ == "__main__":
    main()
