"""The long fault run: python -m benchmarks.faults [KILLS] [SEED]"""

import asyncio
import sys
from tempfile import TemporaryDirectory

from tests.support.faults import FaultRun


def main(kills=500, seed=1):
    with TemporaryDirectory() as folder:
        counts = asyncio.run(FaultRun(folder, seed).run(kills, other_faults=kills * 3 // 10))
    for name, count in sorted(counts.items()):
        print(f"{name}: {count:,}")
    print("What every player was told matches the ledger, and every role and post is as owed.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
