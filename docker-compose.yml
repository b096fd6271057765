# Stemma on Neo4j and PostgreSQL. Both passwords go into URLs, so keep to letters and digits.
name: stemma

services:
  stemma:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    env_file: .env
    environment:
      STEMMA_NEO4J: "bolt://neo4j:${NEO4J_PASSWORD:?set it in .env, see docs/running/deploying.md}@neo4j:7687"
      STEMMA_POSTGRES: "postgres://stemma:${POSTGRES_PASSWORD:?set it in .env, see docs/running/deploying.md}@postgres:5432/stemma?sslmode=disable"
      STEMMA_DATA: /data
      STEMMA_MODELS_DIR: /models
      # It answers to localhost and IP addresses. For a name, set STEMMA_PUBLIC_URL or STEMMA_ALLOW_HOST in .env.
      STEMMA_LISTEN: 0.0.0.0:8080
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - data:/data
      - models:/models
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/readyz"]
      interval: 10s
      start_period: 1m
    depends_on:
      neo4j:
        condition: service_healthy
      postgres:
        condition: service_healthy

  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?set it in .env, see docs/running/deploying.md}"
      NEO4J_dbms_usage__report_enabled: "false"
    volumes:
      - neo4j:/data
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:7474"]
      interval: 5s
      start_period: 2m

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: stemma
      POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?set it in .env, see docs/running/deploying.md}"
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, stemma]
      interval: 5s
      start_period: 1m

volumes:
  data:
  models:
  neo4j:
  postgres:
