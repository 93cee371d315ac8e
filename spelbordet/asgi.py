import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spelbordet.settings")
pages = get_asgi_application()

# These import models, so Django must be set up first.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from games.background.ticker import ticker  # noqa: E402
from games.pages.queues import QueueMiddleware  # noqa: E402
from games.pages.repeated_forms import FinishPostsMiddleware  # noqa: E402
from games.routing import websocket_application  # noqa: E402

http_application = QueueMiddleware(FinishPostsMiddleware(pages))
router = ProtocolTypeRouter({"http": http_application, "websocket": websocket_application})


async def application(scope: Any, receive: Any, send: Any) -> None:
    ticker.start()  # for ASGI servers other than ours, which has started it already
    await router(scope, receive, send)
