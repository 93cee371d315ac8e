from django.urls import include, path

from . import seat_views, views
from .actions import ACTIONS, LOOK

table_patterns = [
    path("", views.page, name="table"),
    path("qr.svg", seat_views.qr_code, name="table-qr-code"),
    path("join/", seat_views.join, name="table-join"),
    path("leave/", seat_views.leave, name="table-leave"),
    path("rematch/", seat_views.rematch, name="table-rematch"),
    path("claim/", seat_views.claim, name="table-claim"),
    path("wait/", seat_views.wait, name="table-wait"),
    path("poll/", views.poll, name="table-poll"),
    path("recap/", views.recap, name="table-recap"),
    *(
        path(f"{name}/", views.act, {"action": name}, name=f"table-{name}")
        for name in (LOOK, *ACTIONS)
    ),
]

urlpatterns = [path("t/<slug:code>/", include(table_patterns))]
