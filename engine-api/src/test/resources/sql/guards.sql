-- An expression that can fail is never computed for a row that its guards reject.
CREATE VIEW codes AS SELECT * FROM VALUES ('num', '1', 2), ('num', '2', 3), ('text', 'x', 0) AS t(kind, code, n);
CREATE VIEW items AS SELECT * FROM VALUES ('num', 1), ('num', 3) AS t(kind, id);
CREATE VIEW kinds AS SELECT * FROM VALUES ('num', true), ('text', false) AS t(kind, digits);

-- A join key's guard reads the other table.
SELECT id FROM items i JOIN codes c ON i.kind = c.kind AND id = CAST(code AS INT)
---- rows
1

SELECT id, code FROM items i LEFT JOIN codes c ON i.kind = c.kind AND id = CAST(code AS INT)
---- rows
1 | 1
3 | NULL

SELECT id, code FROM items i FULL JOIN codes c ON i.kind = c.kind AND id = CAST(code AS INT)
---- rows
1 | 1
3 | NULL
NULL | 2
NULL | x

SELECT id FROM items i JOIN codes c ON i.kind = c.kind WHERE id = CAST(code AS INT)
---- rows
1

SELECT id FROM (SELECT id, CAST(code AS INT) AS v FROM items JOIN codes USING (kind)) WHERE id = v
---- rows
1

-- The key is converted implicitly, or by a function that has no try_ form.
SELECT id FROM items i JOIN codes c ON i.kind = c.kind AND id = code
---- rows
1

SELECT id, n FROM items i JOIN codes c ON i.kind = c.kind AND make_date(2020, id, 1) = make_date(2020, n, 1)
---- rows
3 | 3

-- It reads a third table, has a subquery, or is no longer a column.
SELECT id FROM items, codes c, kinds k WHERE c.kind = k.kind AND digits AND id = CAST(code AS INT)
---- rows
1

SELECT id FROM items, codes c WHERE c.kind IN (SELECT kind FROM kinds WHERE digits) AND id = CAST(code AS INT)
---- rows
1

SELECT id FROM (SELECT id, code AS text FROM items, codes WHERE 6 / (n + 1) < 3) WHERE id = CAST(text AS INT)
---- rows
1

SELECT id, EXISTS (SELECT 1 FROM codes c WHERE c.kind = i.kind AND CAST(code AS INT) = id) FROM items i
---- rows
1 | true
3 | false

-- Another join order would make a key of the last term, or test it sooner.
SELECT i.id FROM items i, codes c, items j, kinds k WHERE c.kind = k.kind AND digits AND i.id + j.id = 2 * CAST(code AS INT)
---- rows
1
1
3

SELECT i.id FROM items i LEFT JOIN codes c ON i.id >= n JOIN range(100) r ON r.id = n - 3 WHERE i.id - 1 = CAST(code AS INT)
---- rows
3

SELECT i.id FROM codes c JOIN (SELECT 'num' AS kind FROM range(50)) k USING (kind) JOIN items i ON i.id = CAST(code AS INT) LIMIT 1
---- rows
1

-- A row that passes the guards still raises its error, even if the join has no other row.
SELECT id FROM items i JOIN codes c ON i.kind <> c.kind AND id = CAST(code AS INT)
---- error CAST_INVALID_INPUT

SELECT id FROM items i LEFT JOIN codes c ON i.kind <> c.kind AND id = CAST(code AS INT) WHERE code IS NULL
---- error CAST_INVALID_INPUT

SELECT a.id FROM range(3) a JOIN range(3) b ON a.id >= b.id AND a.id = 6 DIV b.id
---- error DIVIDE_BY_ZERO

SELECT id FROM items i WHERE EXISTS (SELECT 1 FROM codes c WHERE c.kind <> i.kind AND CAST(code AS INT) = id)
---- error CAST_INVALID_INPUT

SELECT a.id FROM range(3) a JOIN range(3) b ON a.id >= b.id AND a.id = b.id * 9223372036854775807 * 2
---- error ARITHMETIC_OVERFLOW

-- The outer query guards the inside of a subquery.
SELECT n FROM codes WHERE n = 0 OR EXISTS (SELECT 1 FROM items WHERE id = 6 / n)
---- rows
0
2

SELECT n, CASE WHEN n <> 0 THEN (SELECT sum(v) FROM (SELECT id * 6 DIV n AS v FROM items)) END FROM codes
---- rows
0 | NULL
2 | 12
3 | 8

SELECT n FROM codes WHERE kind IN (SELECT kind FROM items) AND EXISTS (SELECT 1 FROM items WHERE id = 6 / n)
---- rows
2

SELECT n FROM codes WHERE kind NOT IN (SELECT kind FROM items) OR 6 / n IN (SELECT id FROM items)
---- rows
0
2

SELECT n, IF(kind = 'text', (SELECT n FROM codes d WHERE d.kind = c.kind), -1) FROM codes c
---- rows
0 | 0
2 | -1
3 | -1

SELECT CASE WHEN (SELECT min(n) FROM codes) > 0 THEN (SELECT sum(6 / n) FROM codes) ELSE -1 END
---- rows
-1.0

SELECT n, id FROM codes LEFT JOIN items ON n <> 0 AND id = 1 AND 6 / n IN (SELECT id FROM items)
---- rows
0 | NULL
2 | 1
3 | NULL

SELECT CASE WHEN n = 0 THEN (SELECT sum(id) FROM items WHERE id DIV n > 0) END FROM codes
---- error DIVIDE_BY_ZERO

SELECT n, IF(kind = 'num', (SELECT n FROM codes d WHERE d.kind = c.kind), -1) FROM codes c
---- error SCALAR_SUBQUERY_TOO_MANY_ROWS

-- A subquery's correlation guards the rest of it.
SELECT id, (SELECT sum(CAST(code AS INT)) FROM codes c WHERE c.kind = i.kind) FROM items i
---- rows
1 | 3
3 | 3

SELECT id FROM items i WHERE EXISTS (SELECT 1 FROM codes c WHERE c.kind = i.kind AND 6 / n > 2)
---- rows
1
3

SELECT id, (SELECT count(*) FROM codes c WHERE c.kind = i.kind AND CAST(code AS INT) = id) FROM items i
---- rows
1 | 1
3 | 0

-- An input whose rows may vary is computed once for the join and for the rows that fail.
SELECT id FROM items, (SELECT * FROM codes LIMIT 9) WHERE 6 / (n + 1) < 3 AND id = CAST(code AS INT)
---- rows
1

-- What a subquery computes without any outer column is guarded too.
CREATE VIEW huge AS SELECT * FROM VALUES ('num', 1L), ('big', 9223372036854775807L), ('big', 1L) AS t(kind, v);

SELECT CASE WHEN id > 5 THEN (SELECT sum(v) FROM huge) ELSE 0 END FROM items
---- rows
0
0

SELECT CASE WHEN id > 1 THEN (SELECT sum(v) FROM huge) ELSE 0 END FROM items
---- error ARITHMETIC_OVERFLOW

SELECT coalesce(id, (SELECT n FROM codes)) FROM items
---- rows
1
3

SELECT coalesce(nullif(id, 3), (SELECT n FROM codes)) FROM items
---- error SCALAR_SUBQUERY_TOO_MANY_ROWS

SELECT id FROM items WHERE id > 0 OR id IN (WITH RECURSIVE r(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM r) SELECT x FROM r)
---- rows
1
3

SELECT count(*) FROM items WHERE id > 5 AND id < (SELECT max(v + 1) FROM huge)
---- rows
0

SELECT IF(id > 5, (SELECT 1 DIV count(*) FROM codes WHERE n > 9), 7) FROM items
---- rows
7
7

SELECT sum((SELECT n FROM codes)) FILTER (WHERE id > 5) FROM items
---- rows
NULL

-- The correlation guards a sum's overflow, and a lateral join is a subquery like any other.
SELECT id, (SELECT sum(v) FROM huge h WHERE h.kind = i.kind) FROM items i
---- rows
1 | 1
3 | 1

SELECT id, total FROM items i, LATERAL (SELECT sum(CAST(code AS INT)) AS total FROM codes c WHERE c.kind = i.kind)
---- rows
1 | 3
3 | 3

-- Guards hold at each level of nesting, and in each round of a recursion.
SELECT id, (SELECT max(v) FROM (SELECT IF(n = 0, -1, (SELECT j.id * 6 DIV n FROM items j WHERE j.id = i.id)) AS v FROM codes)) FROM items i
---- rows
1 | 3
3 | 9

WITH RECURSIVE r(x) AS (
  SELECT 2 UNION ALL
  SELECT x - 1 FROM r WHERE x > -1 AND (x = 0 OR EXISTS (SELECT 1 FROM items WHERE id <= abs(6 DIV x)))
    AND IF(x > 5, (SELECT n FROM codes), 0) = 0)
SELECT x FROM r
---- rows
2
1
0
-1

-- A random guard draws once for the branch and for its subquery.
SELECT count(*) FROM range(50) WHERE rand() < 2 OR id = (SELECT n FROM codes)
---- rows
50

SELECT id FROM items i JOIN codes c ON (rand() < 2 AND i.kind = c.kind OR rand() > 2) AND id = CAST(code AS INT)
---- rows
1

-- A CTE whose rows may vary is computed once, and only if a branch that reads it is reached.
WITH some AS (SELECT 6 DIV n AS q, rand() AS r FROM codes)
SELECT IF(id > 5, (SELECT max(q) FROM some) + (SELECT min(q) FROM some), 0) FROM items
---- rows
0
0

WITH drawn AS (SELECT n, rand() AS r FROM codes)
SELECT n FROM drawn a WHERE n <> 0 AND EXISTS (SELECT 1 FROM drawn b WHERE b.r = a.r AND 6 / b.n > 0)
---- rows
2
3

WITH RECURSIVE some AS (SELECT 6 DIV n AS q, rand() AS r FROM codes),
  counted(x) AS (SELECT 1L UNION ALL SELECT IF(x > 5, (SELECT max(q) FROM some), x + 1) FROM counted WHERE x < 3)
SELECT x FROM counted
---- rows
1
2
3

-- A LIMIT still ends a random recursion.
WITH RECURSIVE r(x, drawn) AS (SELECT 1, rand() UNION ALL SELECT x + 1, rand() FROM r)
SELECT IF(x > 5, (SELECT n FROM codes), x) FROM (SELECT x FROM r LIMIT 2)
---- rows
1
2

WITH RECURSIVE r(x, drawn) AS (SELECT 1, rand() UNION ALL SELECT x + 1, rand() FROM r)
SELECT IF(id > 5, (SELECT n FROM codes), (SELECT sum(x) FROM (SELECT x FROM r LIMIT 3))) FROM items
---- rows
6
6
