"""What Discord refuses and simcord lets through. The stand-in and every club hold the bot to it."""

import re


def has_a_required_empty_menu(body):
    """A menu is required unless it says otherwise, and may then not be left empty."""
    rows = (body.get("data") or body).get("components") or ()
    controls = (control for row in rows for control in row.get("components", ()))
    return any(one.get("min_values") == 0 and one.get("required", True) for one in controls)


def refused_requests(env):
    """Yields each request that the bot sent to simcord and Discord would have refused."""
    for call in env.http_requests:
        if isinstance(call.json, dict) and has_a_required_empty_menu(call.json):
            yield f"{call.path} has a required menu with min_values 0"
        if edit := re.fullmatch(r"/webhooks/\d+/(.+)/messages/(\d+)", call.path):
            asked = env.backend.interactions[env.backend.interaction_tokens[edit[1]]]
            if int(edit[2]) == asked.source_message_id:
                yield f"{call.path} names a message that its token did not send"
