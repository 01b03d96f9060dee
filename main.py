"""Starts the bot from this folder, for hosts that run one file and install only requirements.txt.

Old Pythons must be able to read this file, so that it can tell them which version is needed.
"""

import os
import sys
import sysconfig

if sys.version_info < (3, 11):
    sys.exit(
        "This bot needs Python 3.11 or later, and this is Python %d.%d. " % sys.version_info[:2]
        + "On a panel, choose a later one on the Startup page."
    )


def main():
    folder = os.path.dirname(os.path.abspath(__file__))
    os.environ.setdefault("BLACKJACK_HOME", folder)
    # Panels install with `pip install --prefix .local`, which Python finds only in a home folder.
    prefix = dict.fromkeys(("base", "platbase"), os.path.join(folder, ".local"))
    sys.path[1:1] = {sysconfig.get_path(kind, vars=prefix) for kind in ("purelib", "platlib")}
    try:
        from bot import cli

        cli.main()
    except ModuleNotFoundError as error:
        requirements = os.path.join(folder, "requirements.txt")
        sys.exit("%s. Install the requirements: pip install -r %s" % (error, requirements))


if __name__ == "__main__":
    main()
