"""The published Shallow-Water protocol on regenerated data: In-t and Out-t error for a share of the 64 x 128 points.

16 simulations give 64 training runs, and 2 more give 8 test runs. Further arguments go to `fieldcast fit`.
"""

from protocol import arguments, fit_and_score, simulated


def main() -> None:
    args, flags = arguments(__doc__)
    train = simulated("shallow-water", "train", 16, 40, args.data_seed)
    test = simulated("shallow-water", "test", 2, 40, args.data_seed + 1)
    fit_and_score(train, test, args, flags)


if __name__ == "__main__":
    main()
