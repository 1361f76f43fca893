// Which styles draw on which others, going by each artist's most frequent style?
// $k = 5: how many of each artist's suggestions count
// $limit = 20: how many to show
MATCH (a:Artist)-[r:INFLUENCED_BY {artlineage: true}]->(b:Artist)
WHERE r.rank <= $k AND a.style <> b.style
RETURN a.style AS style, b.style AS influenced_by, count(*) AS suggestions, round(avg(r.score), 3) AS mean_score
ORDER BY suggestions DESC, style, influenced_by
LIMIT toInteger($limit)
