name: artlineage

x-cli: &cli
  build:
    context: ..
    dockerfile: docker/Dockerfile
  depends_on:
    neo4j:
      condition: service_healthy
  environment:
    NEO4J_URI: bolt://neo4j:7687
    NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to 8 or more characters}
  volumes:
    - ${COLLECTION:-.}:/collection:ro
    - workspace:/home/artlineage

services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to 8 or more characters}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self' data: blob:; style-src 'self' 'unsafe-inline';
        connect-src 'self' ws://localhost:7687 ws://127.0.0.1:7687; frame-ancestors 'none'
      NEO4J_server_memory_heap_max__size: 4g
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: [CMD, wget, --quiet, --spider, http://localhost:7474]
      interval: 3s
      retries: 60

  cli:
    <<: *cli
    profiles: [cli]

  cli-gpu:
    <<: *cli
    profiles: [gpu]
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: all
              capabilities: [gpu]

volumes:
  graph:
  workspace:
