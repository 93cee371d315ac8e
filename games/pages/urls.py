from django.contrib.sitemaps.views import sitemap
from django.urls import path

from . import health, public, views

urlpatterns = [
    path("", views.home, name="home"),
    path("rules/", views.rules, name="rules"),
    path("fair/", views.static_page("pages/fair.html"), name="fair"),
    path("privacy/", views.static_page("pages/privacy.html"), name="privacy"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("robots.txt", public.robots, name="robots"),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": public.PublicSitemap}}, name="sitemap"),
    path("healthz", health.healthz, name="healthz"),
]
