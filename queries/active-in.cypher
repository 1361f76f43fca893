// Who was active in this year?
// $year: the year, negative for BC
MATCH (a:Artist)-[:ACTIVE_DURING {artlineage: true}]->(t:Period)
WHERE t.start <= $year <= t.end
RETURN a.name AS artist, t.start AS active_from, t.end AS active_to, t.source AS known_from, a.works AS works
ORDER BY active_from, artist
