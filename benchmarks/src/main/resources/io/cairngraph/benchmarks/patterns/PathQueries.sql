--- A breadth-first search, which ends with the level that has the target.
-- setup
CREATE VIEW either AS FROM person_knows_person UNION ALL SELECT target, source FROM person_knows_person;
-- along the edges
WITH RECURSIVE reached(id, hops) USING KEY (id) AS (
  SELECT $source::BIGINT, 0
  UNION ALL
  SELECT DISTINCT e.target, r.hops + 1 FROM reached r JOIN person_knows_person e ON e.source = r.id
  WHERE NOT EXISTS (FROM recurring.reached seen WHERE seen.id = e.target) AND NOT EXISTS (FROM reached WHERE id = $target))
SELECT coalesce(min(hops), -1) FROM reached WHERE id = $target
-- either way
WITH RECURSIVE reached(id, hops) USING KEY (id) AS (
  SELECT $source::BIGINT, 0
  UNION ALL
  SELECT DISTINCT e.target, r.hops + 1 FROM reached r JOIN either e ON e.source = r.id
  WHERE NOT EXISTS (FROM recurring.reached seen WHERE seen.id = e.target) AND NOT EXISTS (FROM reached WHERE id = $target))
SELECT coalesce(min(hops), -1) FROM reached WHERE id = $target
-- no path
WITH RECURSIVE reached(id, hops) USING KEY (id) AS (
  SELECT $source::BIGINT, 0
  UNION ALL
  SELECT DISTINCT e.target, r.hops + 1 FROM reached r JOIN person_knows_person e ON e.source = r.id
  WHERE NOT EXISTS (FROM recurring.reached seen WHERE seen.id = e.target) AND NOT EXISTS (FROM reached WHERE id = $target))
SELECT coalesce(min(hops), -1) FROM reached WHERE id = $target
