"""Neo4j: the local server, the schema, writing and reading."""
