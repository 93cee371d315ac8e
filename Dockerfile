# One image runs both the site and Caddy, each as a user of its own. See compose.yaml.
FROM debian:12-slim

# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates caddy python3-venv restic \
    && rm -rf /var/lib/apt/lists/*

# A new volume gets these two folders, and neither user can read the other's.
RUN groupadd --gid 500 spelbordet && groupadd --gid 501 spelbordet-caddy \
    && useradd --system --uid 500 --gid 500 --home-dir /data/site spelbordet \
    && useradd --system --uid 501 --gid 501 --home-dir /data/caddy spelbordet-caddy \
    && install -d -m 700 -o spelbordet -g spelbordet /data/site \
    && install -d -m 700 -o spelbordet-caddy -g spelbordet-caddy /data/caddy

COPY . /source
RUN python3 -m venv /opt/spelbordet \
    && /opt/spelbordet/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && install -D -m 644 /source/spelbordet/install/templates/Caddyfile /etc/spelbordet/Caddyfile

ENV PATH=/opt/spelbordet/bin:$PATH SPELBORDET_DATA=/data/site
USER 500:500
WORKDIR /data/site
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=5m \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["spelbordet", "serve", "--host", "0.0.0.0"]
