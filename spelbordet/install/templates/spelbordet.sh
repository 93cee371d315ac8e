#!/bin/sh
# Runs a command as the site does: as its user, and with its settings.
set -- /opt/spelbordet/current/bin/python -P -m spelbordet "$@"
[ "${5-}" = install ] && exec "$@"
exec systemd-run --quiet --pty --pipe --wait --collect --uid=spelbordet \
  --working-directory=/var/lib/spelbordet/backups --property=UMask=0077 \
  --setenv=SPELBORDET_DATA=/var/lib/spelbordet --setenv=SPELBORDET_URL=https://{$SPELBORDET_NAME} \
  --property=EnvironmentFile=-/etc/spelbordet.env "$@"
