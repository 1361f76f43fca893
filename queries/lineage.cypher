// Which artists are each other's nearest, ordered by the mean year of their works (the lineage of Zhu et al.)?
MATCH (a:Artist)-[r:NEAREST_TO {artlineage: true}]-(b:Artist)
WHERE a.meanYear < b.meanYear OR (a.meanYear = b.meanYear AND a.id < b.id)
WITH a, b, max(r.similarity) AS similarity
RETURN a.name AS earlier, a.meanYear AS earlier_year, b.name AS later, b.meanYear AS later_year, similarity
ORDER BY earlier_year, later_year, earlier
