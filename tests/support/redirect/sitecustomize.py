"""On PYTHONPATH, this points discord.py at the stand-in. The bot itself has no such setting."""

import os
import sys

# Worker processes never talk to Discord, and loading the library would distort their memory.
if not any("multiprocessing" in word for word in sys.orig_argv):
    # On a panel the libraries are not on the path yet, and main.py has to find them for itself.
    sys.path.append(os.environ.get("STAND_IN_LIBRARIES", os.devnull))
    import discord
    import yarl

    sys.path.pop()
    address = f"127.0.0.1:{os.environ['STAND_IN_PORT']}"
    discord.http.Route.BASE = f"{os.environ.get('STAND_IN_SCHEME', 'http')}://{address}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
