-- setup
ALTER TABLE person_knows_person RENAME TO knows;
ALTER TABLE account_pays_account RENAME TO pays;
ALTER TABLE account_uses_device RENAME TO uses;
-- triangles
SELECT count(*) FROM knows e JOIN knows f ON f.source = e.target JOIN knows g ON g.source = f.target AND g.target = e.source
-- triangles from one city
SELECT count(*) FROM person a JOIN knows e ON e.source = a.id JOIN knows f ON f.source = e.target
JOIN knows g ON g.source = f.target AND g.target = e.source WHERE a.city = $city
-- edges that are returned
SELECT count(*) FROM knows e JOIN knows f ON f.source = e.target AND f.target = e.source
-- squares from one city
SELECT count(*) FROM person a JOIN knows e ON e.source = a.id JOIN knows f ON f.source = e.target
JOIN knows g ON g.source = f.target JOIN knows h ON h.source = g.target AND h.target = e.source WHERE a.city = $city
-- diamonds from one city
SELECT count(*) FROM person a JOIN knows ab ON ab.source = a.id JOIN knows ac ON ac.source = a.id
JOIN knows bd ON bd.source = ab.target JOIN knows cd ON cd.source = ac.target AND cd.target = bd.target
WHERE a.city = $city AND ab.target <> ac.target
-- cliques of four
SELECT count(*) FROM knows ab JOIN knows ac ON ac.source = ab.source
JOIN knows bc ON bc.source = ab.target AND bc.target = ac.target JOIN knows ad ON ad.source = ab.source
JOIN knows bd ON bd.source = ab.target AND bd.target = ad.target JOIN knows cd ON cd.source = ac.target AND cd.target = ad.target
-- walks of three hops
SELECT count(*) FROM knows e JOIN knows f ON f.source = e.target JOIN knows g ON g.source = f.target
-- a star of three edges
SELECT count(*) FROM knows e JOIN knows f ON f.source = e.source JOIN knows g ON g.source = e.source
-- friends of friends who are not friends
SELECT count(*) FROM person a JOIN knows e ON e.source = a.id JOIN knows f ON f.source = e.target
WHERE a.city = $city AND f.target <> a.id AND NOT EXISTS (FROM knows g WHERE g.source = a.id AND g.target = f.target)
-- friends, and their old friends if any
SELECT count(*) FROM person a JOIN knows e ON e.source = a.id
LEFT JOIN (knows f JOIN person c ON c.id = f.target AND c.age > 75) ON f.source = e.target WHERE a.city = $city
-- two hops that end at one name
SELECT count(*) FROM knows e JOIN knows f ON f.source = e.target JOIN person c ON c.id = f.target WHERE c.name = $name
-- the same filter inside where()
SELECT count(*) FROM person a WHERE EXISTS (
  FROM knows e JOIN knows f ON f.source = e.target JOIN person c ON c.id = f.target WHERE e.source = a.id AND c.name = $name)
-- two hops that end in a range
SELECT count(*) FROM knows e JOIN knows f ON f.source = e.target JOIN person c ON c.id = f.target
WHERE c.score >= $least AND c.score < $most
-- four hops between two names
SELECT count(*) FROM person a JOIN knows e ON e.source = a.id JOIN knows f ON f.source = e.target
JOIN knows g ON g.source = f.target JOIN knows h ON h.source = g.target JOIN person z ON z.id = h.target
WHERE a.name = $name AND z.name = $popular
-- two hops that end in their own city
SELECT count(*) FROM person a JOIN knows e ON e.source = a.id JOIN knows f ON f.source = e.target
JOIN person c ON c.id = f.target WHERE a.city = c.city
-- two hops in time order
SELECT count(*) FROM knows e JOIN knows f ON f.source = e.target WHERE f.since > e.since
-- a filter on all edges
SELECT count(*) FROM knows WHERE since > 500000000
-- cities two hops from the young
SELECT c.city AS name, count(*) AS total FROM person a JOIN knows e ON e.source = a.id JOIN knows f ON f.source = e.target
JOIN person c ON c.id = f.target WHERE a.age < 25 GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- who shares most fans with one name
SELECT c.name AS name, count(*) AS total FROM person a JOIN knows e ON e.target = a.id JOIN knows f ON f.source = e.source
JOIN person c ON c.id = f.target WHERE a.name = $popular AND c.id <> a.id GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- rings of three in time order
SELECT count(*) FROM pays e JOIN pays f ON f.source = e.target JOIN pays g ON g.source = f.target AND g.target = e.source
WHERE f.time > e.time AND g.time > f.time
-- rings of four large payments
SELECT count(*) FROM pays e JOIN pays f ON f.source = e.target JOIN pays g ON g.source = f.target
JOIN pays h ON h.source = g.target AND h.target = e.source
WHERE e.amount > 900 AND f.amount > 900 AND g.amount > 900 AND h.amount > 900
-- a ring on one device, in ten edges
SELECT count(*) FROM account a JOIN uses ua ON ua.source = a.id
JOIN pays ab ON ab.source = a.id JOIN uses ub ON ub.source = ab.target AND ub.target = ua.target
JOIN pays bc ON bc.source = ab.target JOIN uses uc ON uc.source = bc.target AND uc.target = ua.target
JOIN pays cd ON cd.source = bc.target JOIN uses ud ON ud.source = cd.target AND ud.target = ua.target
JOIN pays da ON da.source = cd.target AND da.target = a.id
JOIN pays onward ON onward.source = cd.target JOIN uses other ON other.source = onward.target WHERE a.flagged
-- countries that share a flagged device
SELECT a.country AS name, count(*) AS total FROM account a JOIN uses e ON e.source = a.id JOIN uses f ON f.target = e.target
JOIN account b ON b.id = f.source WHERE b.flagged AND a.id <> b.id GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- payments on a shared device
SELECT count(*) FROM pays p JOIN uses e ON e.source = p.source JOIN uses f ON f.source = p.target AND f.target = e.target
WHERE p.source <> p.target
-- large payments to strangers
SELECT count(*) FROM pays p WHERE p.amount > 900
AND NOT EXISTS (FROM pays back WHERE back.source = p.target AND back.target = p.source)
AND NOT EXISTS (FROM uses e JOIN uses f ON f.target = e.target WHERE e.source = p.source AND f.source = p.target)
-- flagged and new accounts of one country
SELECT count(*) FROM account a JOIN account b ON b.country = a.country WHERE a.flagged AND b.opened > 31000000000
-- money passed on
SELECT count(*) FROM pays e JOIN pays f ON f.source = e.target
WHERE e.amount > 900 AND f.amount > 900 AND f.time > e.time AND f.amount < e.amount
-- payees of two flagged accounts
SELECT count(*) FROM (
  SELECT p.target FROM account a JOIN pays p ON p.source = a.id WHERE a.flagged GROUP BY 1 HAVING count(DISTINCT a.id) >= 2)
-- sums two hops from flagged accounts
SELECT c.country AS name, sum(f.amount) AS total FROM account a JOIN pays e ON e.source = a.id JOIN pays f ON f.source = e.target
JOIN account c ON c.id = f.target WHERE a.flagged GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- accounts three hops before a flagged one
SELECT count(DISTINCT e.source) FROM pays e JOIN pays f ON f.source = e.target JOIN pays g ON g.source = f.target
JOIN account d ON d.id = g.target WHERE d.flagged AND d.opened < 6000000000
