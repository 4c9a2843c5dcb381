"""The published Navier-Stokes protocol on regenerated data: In-t and Out-t error for a share of the 64 x 64 points.

There are 256 training runs and 16 test runs. Further arguments go to `fieldcast fit`.
"""

from protocol import arguments, fit_and_score, simulated


def main() -> None:
    args, flags = arguments(__doc__)
    train = simulated("navier-stokes", "train", 256, 20, args.data_seed)
    test = simulated("navier-stokes", "test", 16, 40, args.data_seed + 1)
    fit_and_score(train, test, args, ["--set", "fallback=false", *flags])


if __name__ == "__main__":
    main()
