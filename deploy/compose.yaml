# Two replicas on PostgreSQL and S3, behind a proxy that gets its own TLS certificate. Beside this file, write .env:
#   DOMAIN=vigia.example.org
#   DATABASE_PASSWORD=...    (letters and digits: it goes into a URL)
#   S3_SECRET=...
# and any of vigia's own variables. Then:
#   docker compose up --detach --build
#   docker compose exec one vigia sign-in --user ana
name: vigia

x-s3-keys: &s3-keys
  AWS_ACCESS_KEY_ID: vigia
  AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?}

x-replica: &replica
  build: ..
  restart: unless-stopped
  stop_grace_period: 40s
  env_file: .env
  environment:
    <<: *s3-keys
    VIGIA_PUBLIC_URL: https://${DOMAIN:?}
    VIGIA_DATABASE_URL: postgres://vigia:${DATABASE_PASSWORD:?}@postgres/vigia
    VIGIA_S3_URL: http://s3:8333/vigia
  # gVisor runs inside the container and makes namespaces of its own. See docs/deployment.md.
  security_opt: [seccomp=unconfined, apparmor=unconfined, systempaths=unconfined, no-new-privileges]
  depends_on:
    postgres: { condition: service_healthy }
    bucket: { condition: service_completed_successfully }

services:
  one:
    <<: *replica
    volumes: ["mirrors-one:/data"]
  two:
    <<: *replica
    volumes: ["mirrors-two:/data"]

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN:?} --to one:7341 --to two:7341
    ports: ["80:80", "443:443"]
    volumes: ["certificates:/data"]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment: { POSTGRES_USER: vigia, POSTGRES_PASSWORD: "${DATABASE_PASSWORD:?}" }
    healthcheck: { test: "pg_isready --host 127.0.0.1 --username vigia", interval: 5s }
    volumes: ["database:/var/lib/postgresql/data"]

  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command: server -dir=/data -master.telemetry=false -s3
    environment: *s3-keys
    volumes: ["uploads:/data"]

  # Makes the bucket, once S3 is up. 409 means that it is there already.
  bucket:
    image: curlimages/curl:8.11.1
    environment: *s3-keys
    depends_on: [s3]
    entrypoint: [sh, -c]
    command:
      - >-
        until curl -s -o /dev/null -w '%{http_code}' -X PUT --aws-sigv4 aws:amz:us-east-1:s3
        -u "$$AWS_ACCESS_KEY_ID:$$AWS_SECRET_ACCESS_KEY" -H 'x-amz-content-sha256: UNSIGNED-PAYLOAD'
        http://s3:8333/vigia | grep -qE '200|409'; do sleep 1; done

volumes:
  mirrors-one:
  mirrors-two:
  certificates:
  database:
  uploads:
