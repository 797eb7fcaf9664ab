-- A filter or select keeps the order of its rows, even if its subquery becomes a join.
CREATE TEMP VIEW falling AS SELECT id, id % 3 AS k FROM range(0, 9, 1, 3) ORDER BY id DESC;
CREATE TEMP VIEW keyless AS SELECT id % 3 AS k, id * 10 AS tens FROM range(0, 9, 1, 3) ORDER BY -id;

SELECT id FROM falling WHERE k IN (SELECT id FROM range(2))
---- rows in order
7
6
4
3
1
0

SELECT id FROM falling WHERE k NOT IN (SELECT nullif(id, 5) FROM range(2)) LIMIT 2
---- rows in order
8
5

SELECT tens FROM keyless WHERE EXISTS (SELECT 1 FROM range(2) r WHERE r.id > k)
---- rows in order
60
30
0

SELECT tens, (SELECT count(*) FROM range(5) r WHERE r.id % 3 = k) FROM keyless LIMIT 3
---- rows in order
80 | 1
70 | 2
60 | 2

SELECT id - (SELECT max(id) FROM range(9)) FROM falling WHERE id > (SELECT avg(id) FROM range(9))
---- rows in order
0
-1
-2
-3

-- Below a limit, the first sort still chooses the rows.
SELECT id FROM (SELECT * FROM falling LIMIT 5) WHERE k IN (SELECT id FROM range(2))
---- rows in order
7
6
4

-- A column without a subquery is not computed for the rows beyond the limit.
SELECT 56 DIV id, k IN (SELECT id FROM range(2)) FROM falling LIMIT 2
---- rows in order
7 | false
8 | true

SELECT id, x FROM (SELECT id, explode(array(2, 0, 1)) AS x FROM falling WHERE id > 6)
WHERE x IN (SELECT id * 2 FROM range(2))
---- rows in order
8 | 2
8 | 0
7 | 2
7 | 0

-- The key is random, and has a subquery, but neither can change the order.
SELECT id FROM (SELECT id FROM range(5) ORDER BY id + rand() / 2 DESC, (SELECT max(id) FROM range(3)))
WHERE id IN (SELECT id * 2 FROM range(9))
---- rows in order
4
2
0

WITH drawn AS (SELECT id, rand() AS r FROM range(5) ORDER BY id DESC)
SELECT id FROM drawn WHERE r < 1 AND id IN (SELECT id * 2 FROM range(9))
---- rows in order
4
2
0

SELECT (SELECT id FROM falling WHERE k IN (SELECT id FROM range(2)) LIMIT 1)
---- rows
7

SELECT * FROM (SELECT tens, k AS x, k + 1 AS y FROM keyless) UNPIVOT (v FOR name IN (y, x)) LIMIT 5
---- rows in order
80 | y | 3
80 | x | 2
70 | y | 2
70 | x | 1
60 | y | 1

SELECT * FROM (SELECT id, k AS x, k + 1 AS y FROM falling) UNPIVOT (v FOR name IN (y, x))
WHERE v IN (SELECT id + 1 FROM range(2)) LIMIT 4
---- rows in order
8 | x | 2
7 | y | 2
7 | x | 1
6 | y | 1

SELECT k, first(id), count(*) FROM falling GROUP BY ROLLUP (k)
---- rows
0 | 6 | 3
1 | 7 | 3
2 | 8 | 3
NULL | 8 | 9

-- These need their guards.
SELECT id FROM falling WHERE k = 0 OR EXISTS (SELECT 1 FROM range(4) r WHERE r.id = 4 DIV k) LIMIT 4
---- rows in order
8
6
5
3

SELECT IF(id < 9, id, (SELECT max(6 DIV id) FROM range(2))) FROM falling LIMIT 3
---- rows in order
8
7
6

SELECT IF(id < 9, id, (SELECT sum(9223372036854775807L) FROM range(2))) FROM falling LIMIT 3
---- rows in order
8
7
6
