CREATE TABLE shop (sid INT, name STRING, cap INT);
INSERT INTO shop VALUES (1, 'ash', 5), (2, 'elm', NULL), (3, 'oak', 9), (NULL, 'yew', 2);
CREATE TABLE sale (sid INT, amount INT, day DATE);
INSERT INTO sale VALUES (1, 40, DATE '2024-02-01'), (1, NULL, DATE '2024-03-01'), (3, 7, DATE '2024-02-01');
INSERT INTO sale VALUES (8, 15, DATE '2024-03-01'), (NULL, 60, NULL);

SELECT count(*), count(amount), count(DISTINCT sid), sum(amount), avg(amount), min(day) FROM sale
---- rows
5 | 4 | 3 | 122 | 30.5 | 2024-02-01

SELECT count(*), sum(amount), max(day) FROM sale WHERE false
---- rows
0 | NULL | NULL

SELECT sid, count(*) FROM sale WHERE false GROUP BY sid
---- rows

SELECT sid % 2 AS odd, sum(amount) FILTER (WHERE amount > 10), count(DISTINCT day) FROM sale GROUP BY ALL
---- rows
0 | 15 | 1
1 | 40 | 2
NULL | 60 | 0

SELECT sid, day, grouping(sid), sum(amount) FROM sale GROUP BY GROUPING SETS ((sid), (day), ())
---- rows
1 | NULL | 0 | 40
3 | NULL | 0 | 7
8 | NULL | 0 | 15
NULL | 2024-02-01 | 1 | 47
NULL | 2024-03-01 | 1 | 15
NULL | NULL | 0 | 60
NULL | NULL | 1 | 122
NULL | NULL | 1 | 60

SELECT day, max_by(sid, amount), median(CAST(amount AS DOUBLE)), bool_and(amount > 10) FROM sale WHERE sid > 0 GROUP BY 1
---- rows
2024-02-01 | 1 | 23.5 | false
2024-03-01 | 8 | 15.0 | true

SELECT day FROM sale GROUP BY day ORDER BY sum(amount) DESC
---- rows in order
NULL
2024-02-01
2024-03-01

SELECT * FROM (SELECT day, sid, amount FROM sale) PIVOT (sum(amount) FOR sid IN (1, 3))
---- rows
2024-02-01 | 40 | 7
2024-03-01 | NULL | NULL
NULL | NULL | NULL

SELECT * FROM shop UNPIVOT (n FOR what IN (sid, cap))
---- rows
ash | cap | 5
ash | sid | 1
elm | sid | 2
oak | cap | 9
oak | sid | 3
yew | cap | 2

SELECT day, amount FROM sale GROUP BY day
---- error MISSING_AGGREGATION

-- Four copies of each row, and no aggregate that needs a value.
SELECT count(DISTINCT sid), count(DISTINCT amount), count(DISTINCT day), count(DISTINCT 1) FROM sale
---- rows
3 | 4 | 2 | 1

SELECT max_by(v, k, 2), min_by(v, k, 5), max_by(v, k, 1) FILTER (WHERE k > 9)
FROM VALUES ('a', 2), ('b', 7), ('c', NULL), (NULL, 1) AS t(v, k)
---- rows
[b, a] | [null, a, b] | NULL

-- A null struct, a struct of nulls, and one whose inner struct is null are three keys. Both zeros are one.
CREATE TEMPORARY VIEW parcel AS
SELECT IF(id % 5 = 0, NULL, named_struct(
         'city', IF(id % 5 < 3, NULL, 'Oslo'),
         'size', IF(id % 5 = 1, NULL, named_struct('kg', CASE id % 5 WHEN 3 THEN 0D WHEN 4 THEN -0D END)))) AS label
FROM range(50);

SELECT label IS NULL, label.city, label.size IS NULL, label.size.kg, count(*) FROM parcel GROUP BY label
---- rows
false | NULL | false | NULL | 10
false | NULL | true | NULL | 10
false | Oslo | false | 0.0 | 20
true | NULL | true | NULL | 10

SELECT corr(id, 1), corr(id, -id), corr(id, nullif(id, 3)), corr(id, id) FILTER (WHERE id = 1) FROM range(4)
---- rows
NULL | -1.0 | 1.0 | NULL

SELECT id, corr(id, id DIV 2) OVER (ORDER BY id ROWS 1 PRECEDING) FROM range(4)
---- rows
0 | NULL
1 | NULL
2 | 1.0
3 | NULL

SELECT NULL AS nothing, grouping(id), count(*) FROM range(1) GROUP BY CUBE (nothing, id) HAVING grouping(id) > 0
---- rows
NULL | 1 | 1
NULL | 1 | 1

SELECT approx_count_distinct(id, 0.01), approx_count_distinct(id, 1e-2) FILTER (WHERE id > 0) FROM range(3)
---- rows
3 | 2
