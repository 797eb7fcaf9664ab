CREATE TABLE shop (sid INT, name STRING, cap INT);
INSERT INTO shop VALUES (1, 'ash', 5), (2, 'elm', NULL), (3, 'oak', 9), (NULL, 'yew', 2);
CREATE TABLE sale (sid INT, amount INT, day DATE);
INSERT INTO sale VALUES (1, 40, DATE '2024-02-01'), (1, NULL, DATE '2024-03-01'), (3, 7, DATE '2024-02-01');
INSERT INTO sale VALUES (8, 15, DATE '2024-03-01'), (NULL, 60, NULL);

SELECT name, (SELECT count(*) FROM sale x WHERE x.sid = s.sid) FROM shop s
---- rows
ash | 2
elm | 0
oak | 1
yew | 0

SELECT name FROM shop s WHERE (SELECT count(*) + 1 FROM sale x WHERE x.sid = s.sid) = 1
---- rows
elm
yew

SELECT name, (SELECT sum(amount) FROM sale x WHERE x.sid < s.sid) FROM shop s
---- rows
ash | NULL
elm | 40
oak | 40
yew | NULL

SELECT name FROM shop WHERE sid NOT IN (SELECT sid FROM sale)
---- rows

SELECT name FROM shop WHERE sid NOT IN (SELECT sid FROM sale WHERE amount > 100)
---- rows
ash
elm
oak
yew

SELECT name, sid IN (SELECT sid FROM sale), sid IN (SELECT sid FROM sale WHERE sid > 0) FROM shop
---- rows
ash | true | true
elm | NULL | false
oak | true | true
yew | NULL | NULL

SELECT name FROM shop s WHERE cap < 3 OR EXISTS (SELECT 1 FROM sale x WHERE x.sid = s.sid AND x.amount > s.cap)
---- rows
ash
yew

SELECT name, (SELECT amount FROM sale x WHERE x.sid = s.sid ORDER BY amount DESC LIMIT 1) FROM shop s
---- rows
ash | 40
elm | NULL
oak | 7
yew | NULL

SELECT sid, sum(amount) FROM sale GROUP BY sid HAVING sum(amount) > (SELECT avg(amount) FROM sale)
---- rows
1 | 40
NULL | 60

SELECT name FROM shop s WHERE EXISTS (SELECT sid FROM sale WHERE sid = s.sid UNION SELECT 1 WHERE s.cap IS NULL)
---- rows
ash
elm
oak

SELECT (SELECT amount FROM sale x WHERE x.sid = s.sid) FROM shop s
---- error SCALAR_SUBQUERY_TOO_MANY_ROWS

-- The outer rows come from a union.
SELECT id, EXISTS (SELECT 1 FROM range(2) r WHERE r.id = u.id)
FROM (SELECT count(*) AS id FROM range(1) UNION ALL SELECT id + 2 FROM range(1)) u
---- rows
1 | true
2 | false

-- One of the sales has no shop, so NOT IN is never true.
SELECT s.name, r.id FROM shop s LEFT JOIN range(2) r ON r.id NOT IN (SELECT sid FROM sale) WHERE s.sid = 1
---- rows
ash | NULL

SELECT * FROM range(1) a FULL JOIN range(1) b ON 5 NOT IN (SELECT sid FROM sale)
---- rows
0 | NULL
NULL | 0

-- The outer column has no type.
SELECT (SELECT count(*) FROM range(3) WHERE nothing IS NULL AND id < n), l.x
FROM VALUES (NULL, 2) AS t(nothing, n), LATERAL (SELECT nothing AS x) l
---- rows
2 | NULL
