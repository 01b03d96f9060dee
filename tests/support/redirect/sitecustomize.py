"""On PYTHONPATH, this points discord.py at the stand-in. The bot itself has no such setting."""

import os
import sys
import traceback


def redirect():
    # On a panel the libraries are not on the path yet, and main.py has to find them for itself.
    sys.path.append(os.environ.get("STAND_IN_LIBRARIES", os.devnull))
    import discord
    import yarl

    sys.path.pop()
    address = f"127.0.0.1:{os.environ['STAND_IN_PORT']}"
    discord.http.Route.BASE = f"{os.environ.get('STAND_IN_SCHEME', 'http')}://{address}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")


# Worker processes never talk to Discord, and loading the library would distort their memory.
if not any("workers.child" in word for word in sys.orig_argv):
    try:
        redirect()
    except Exception:
        traceback.print_exc()
        os._exit(1)  # Python would carry on, and the bot would then call Discord itself
