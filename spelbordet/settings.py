"""Settings from the environment. docs/settings.md lists the variables."""

import warnings
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.utils.functional import lazy

from . import environment as env
from .hosts import EVERY_ADDRESS, address_at_home, own_names_and_addresses
from .paths import PACKAGE, ROOT, data_folder, stored_secret_key

django_stubs_ext.monkeypatch()

DATA = data_folder()
DEBUG = env.boolean("SPELBORDET_DEBUG")
# The file is read at each use, since a restore may replace it while the server runs.
SECRET_KEY = env.text("SPELBORDET_SECRET_KEY") or lazy(stored_secret_key, str)(DATA)
BOT_PAUSE = env.number("SPELBORDET_BOT_PAUSE", 1)
WARM_UP = env.boolean("SPELBORDET_WARM_UP", default=True)

# Addresses

SITE_URL = env.url("SPELBORDET_URL", "https", "http").rstrip("/")
if SITE_URL and (urlsplit(SITE_URL).path or not urlsplit(SITE_URL).hostname):
    env.fail("SPELBORDET_URL must be a host with no path, such as https://example.org")
_SERVE_HOST = env.text("_SPELBORDET_HOST")  # set by `spelbordet serve`, from its options
_SERVE_PORT = env.text("_SPELBORDET_PORT", "8000")
TRUSTED_PROXIES = int(env.number("SPELBORDET_PROXIES", SITE_URL.startswith("https:") * 1))
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [urlsplit(SITE_URL).hostname])]
_HAS_NO_ONE_NAME = _SERVE_HOST in EVERY_ADDRESS and not SITE_URL
_OWN_HOST = f"[{_SERVE_HOST}]" if ":" in _SERVE_HOST else _SERVE_HOST or "127.0.0.1"
ALLOWED_HOSTS.append(_OWN_HOST)
if _HAS_NO_ONE_NAME:
    ALLOWED_HOSTS += own_names_and_addresses()
    _OWN_HOST = address_at_home() or "127.0.0.1"
LINK_BASE = SITE_URL or f"http://{_OWN_HOST}:{_SERVE_PORT}"  # where others reach the site
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
if SITE_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These ask for HSTS on subdomains and in browsers' lists, which would bind other sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "connect-src": [SELF],  # ContentPolicyMiddleware adds the site's own sockets
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# The application

INSTALLED_APPS = [
    "accounts",
    "games",
    "spelbordet.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "games.pages.middleware.ContentPolicyMiddleware",
    "accounts.languages.LanguageMiddleware",
    "games.pages.middleware.BodyLimitMiddleware",
    "games.pages.repeated_forms.RepeatedFormMiddleware",
    "accounts.sessions.PatientSessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.other_guests.BrowserMiddleware",
    "accounts.middleware.PlayerMiddleware",
]
ROOT_URLCONF = "spelbordet.urls"
ASGI_APPLICATION = "spelbordet.asgi.application"
FORM_RENDERER = "spelbordet.forms.FormRenderer"
LARGEST_SPREADSHEET = 8 * 1024 * 1024
DATA_UPLOAD_MAX_MEMORY_SIZE = LARGEST_SPREADSHEET + 64 * 1024  # BodyLimitMiddleware goes by route
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.templatetags.common",
                "games.templatetags.rummy",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.visitor",
                "games.pages.navigation.context_processor",
                "games.pages.public.context_processor",
                "games.sockets.notifications.context_processor",
            ],
        },
    },
    # Only for templates/board/*.jinja, which every move renders for each seat.
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ROOT / "templates"],
        "OPTIONS": {"environment": "games.board.jinja.environment"},
    },
]

# Storage

DATABASES: dict[str, Any] = {
    "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(DATA / "spelbordet.sqlite3")}
}
if _database_url := env.url("DATABASE_URL", "postgres", "postgresql", "sqlite"):
    DATABASES["default"] = environ.Env.db_url_config(_database_url)
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 5,
        **DATABASES["default"].get("OPTIONS", {}),
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
OFFSITE = env.repository("SPELBORDET_OFFSITE")
BACKUP_PING = env.url("SPELBORDET_BACKUP_PING", "https", "http")

REDIS_URL = env.url("REDIS_URL", "redis", "rediss", "unix")
_LAYER: dict[str, Any] = {"BACKEND": "games.sockets.layer.OneProcessLayer"}
_CACHE: dict[str, Any] = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
if REDIS_URL:
    _LAYER = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
    # In the database, the cache's rate limits outlast a restart of Redis.
    _CACHE = {"BACKEND": "django.core.cache.backends.db.DatabaseCache", "LOCATION": "rate_limits"}
CHANNEL_LAYERS = {"default": _LAYER}
_CACHE["OPTIONS"] = {"MAX_ENTRIES": 20_000}
# Two caches, so that a flood of forms cannot push the rate limits out.
CACHES = {"default": _CACHE, "forms": _CACHE | {"LOCATION": "sent_forms"}}

STATIC_URL = "/static/"
STATIC_ROOT = DATA / "static" / "spelbordet"  # all that lies in it is served
STATICFILES_DIRS = [ROOT / "static"]
WHITENOISE_USE_FINDERS = DEBUG or not _SERVE_HOST  # only `serve` collects the files
if not WHITENOISE_USE_FINDERS:
    STORAGES = {"staticfiles": {"BACKEND": "spelbordet.storage.StaticFilesStorage"}}
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")
warnings.filterwarnings("ignore", "No directory at", module="django.core.handlers.base")

# People

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["accounts.hashers.PBKDF2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 3600  # a guest is known only by a session

_MAIL_URL = env.url("EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl")
SENDS_MAIL = bool(_MAIL_URL)
if SENDS_MAIL and _HAS_NO_ONE_NAME:
    env.fail("Set SPELBORDET_URL, so that links in mail lead to this site.")
vars().update(environ.Env.email_url_config(_MAIL_URL or "dummymail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = SERVER_EMAIL = env.sender(
    "SPELBORDET_MAIL_FROM",
    default=f"Spelbordet <spelbordet@{urlsplit(SITE_URL).hostname or 'localhost'}>",
)

PUSH_HOSTS = env.hosts("SPELBORDET_PUSH_HOSTS")  # besides those in games/push/endpoints.py

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "login": "accounts.forms.LoginForm",
    "add_email": "accounts.forms.AddEmailForm",
    "request_login_code": "accounts.forms.RequestLoginCodeForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if SENDS_MAIL else "none"
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_CHANGE_EMAIL = ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_PRESERVE_USERNAME_CASING = False  # SQLite cannot compare Å with å; `name` keeps the case
ACCOUNT_USER_DISPLAY = str
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Spelbordet: "
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 600  # mail can be slow
MFA_ADAPTER = "accounts.passkeys.PasskeyAdapter"
MFA_SUPPORTED_TYPES = ["webauthn"]
MFA_PASSKEY_LOGIN_ENABLED = MFA_ALLOW_UNVERIFIED_EMAIL = True
ALLAUTH_TRUSTED_PROXY_COUNT = TRUSTED_PROXIES
# A school class shares one address.
ACCOUNT_RATE_LIMITS = {
    "signup": "120/10m/ip",
    "login": "300/10m/ip",
    "login_failed": "120/10m/ip,10/5m/key",
    "reset_password": "60/10m/ip,5/10m/key",
    "request_login_code": "60/10m/ip,5/10m/key",
    "reset_password_from_key": "120/10m/ip",
    "confirm_email": None,  # the adapter has a pause that counts only mail that was sent
}

LANGUAGE_CODE = "en"
LANGUAGES = [("sv", "Svenska"), ("en", "English")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "Europe/Stockholm"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "spelbordet.logs.OneLineFormatter"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "line"},
        "alerts": {"class": "games.alerts.errors.ErrorCounter", "level": "ERROR"},
    },
    "root": {"handlers": ["console", "alerts"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        **{name: {"level": "INFO"} for name in ("spelbordet", "accounts", "games")},
    },
}
