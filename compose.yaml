# The file .env has SPELBORDET_NAME=rummy.example.org, and any other settings. See docs/deploy.md.
name: spelbordet

x-both: &both
  build: .
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    options: {max-size: 10m, max-file: "3"}

services:
  site:
    <<: *both
    env_file: .env
    environment:
      SPELBORDET_URL: https://${SPELBORDET_NAME:?Write the name of the site in .env}
    volumes: ["data:/data"]
    stop_grace_period: 20s

  caddy:
    <<: *both
    user: "501:501"
    working_dir: /data/caddy
    command: [caddy, run, --config, /etc/spelbordet/Caddyfile]
    environment:
      SPELBORDET_NAME: ${SPELBORDET_NAME}
      SPELBORDET_HOST: site
      SPELBORDET_PORT: "8000"
    volumes: ["data:/data"]
    ports: ["80:80", "443:443"]
    sysctls:
      net.ipv4.ip_unprivileged_port_start: 0
    healthcheck:
      disable: true
    depends_on: [site]

volumes:
  data:
