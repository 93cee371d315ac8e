"""The yardstick: an empty signed-in view behind the middleware that `startproject` gives."""

import os

from django.core.asgi import get_asgi_application
from django.http import HttpResponse
from django.urls import path

SECRET_KEY = "only for a benchmark on loopback"
ALLOWED_HOSTS = ["127.0.0.1"]
ROOT_URLCONF = __name__
INSTALLED_APPS = [
    f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions", "messages")
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
DATABASES = {
    "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": os.environ.get("STOCK_DB")}
}


def sign_in(request):
    from django.contrib import auth

    auth.login(request, auth.get_user_model().objects.create_user("anna"))
    return HttpResponse()


def empty(request):
    return HttpResponse(status=200 if request.user.is_authenticated else 403)


urlpatterns = [path("", empty), path("sign-in/", sign_in)]


def __getattr__(name):
    if name == "application":
        return get_asgi_application()
    raise AttributeError(name)
