"""Write the weights into the package: python -m training.train DATA"""

from training import fit
from training.corpus import rows_from_command_line
from whoasks.measures import caveat, classifier


def main() -> None:
    rows = rows_from_command_line(__doc__)
    table = fit.outcome_table(rows)
    fit.calibrated_fit(table)(table, list(range(len(table.rows)))).save(classifier.WEIGHTS)

    table = fit.caveat_table(rows)
    fit.fit_caveat(table, list(range(len(table.rows)))).save(caveat.WEIGHTS)

    print(f"Trained version {classifier.version()} on {len(rows):,} replies.")
    for path in (classifier.WEIGHTS, caveat.WEIGHTS):
        print(f"{path.stat().st_size / 1e6:.2f} MB  {path.name}")


if __name__ == "__main__":
    main()
