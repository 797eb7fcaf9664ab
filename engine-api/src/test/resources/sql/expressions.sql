CREATE TABLE shop (sid INT, name STRING, cap INT);
INSERT INTO shop VALUES (1, 'ash', 5), (2, 'elm', NULL), (3, 'oak', 9), (NULL, 'yew', 2);
CREATE TABLE sale (sid INT, amount INT, day DATE);
INSERT INTO sale VALUES (1, 40, DATE '2024-02-01'), (1, NULL, DATE '2024-03-01'), (3, 7, DATE '2024-02-01');
INSERT INTO sale VALUES (8, 15, DATE '2024-03-01'), (NULL, 60, NULL);

SELECT name, cap * 2 AS twice, twice + 1 FROM shop
---- rows
ash | 10 | 11
elm | NULL | NULL
oak | 18 | 19
yew | 4 | 5

SELECT name, cap > 4 AND sid > 1, cap > 4 OR sid > 1, cap IN (5, NULL) FROM shop
---- rows
ash | false | true | true
elm | NULL | true | NULL
oak | true | true | NULL
yew | false | NULL | NULL

-- A branch that is not taken never raises.
SELECT name, CASE WHEN cap <> 5 THEN 12 % (cap - 5) ELSE 0 END FROM shop
---- rows
ash | 0
elm | 0
oak | 0
yew | 0

SELECT upper(name), substring(name, -2), name LIKE '_l%', name || cap FROM shop
---- rows
ASH | sh | false | ash5
ELM | lm | true | NULL
OAK | ak | false | oak9
YEW | ew | false | yew2

SELECT DISTINCT year(day), last_day(day), day + 30 FROM sale
---- rows
2024 | 2024-02-29 | 2024-03-02
2024 | 2024-03-31 | 2024-03-31
NULL | NULL | NULL

SELECT * EXCEPT (sid, cap) FROM shop WHERE cap > 5
---- rows
oak

SELECT name, letter FROM shop LATERAL VIEW explode(split(name, 's')) parts AS letter WHERE sid = 1
---- rows
ash | a
ash | h

SELECT CAST(cap AS DECIMAL(19, 0)) * 1111111111111111111.0 FROM shop WHERE cap = 9
---- rows
9999999999999999999.0

SELECT try_divide(10, cap - 5), try_cast(name AS INT) FROM shop WHERE sid = 1
---- rows
NULL | NULL

SELECT 10 / (cap - 5) FROM shop
---- error DIVIDE_BY_ZERO

SELECT cap * 2147483647 FROM shop
---- error ARITHMETIC_OVERFLOW

SELECT CAST(name AS INT) FROM shop
---- error CAST_INVALID_INPUT

SELECT initcap(s) FROM VALUES ('ßx ﬁn ǆa ᾳa ŉa') AS t(s)
---- rows
Ssx Fin ǅa ᾼa ʼNa

SELECT size(array(id)), id >> 1, -id >>> 60 FROM range(5, 6)
---- rows
1 | 2 | 15

SELECT 'a%' LIKE 'a\\%' ESCAPE '\\', 'ab' LIKE 'a$%' ESCAPE '$', 'A_' ILIKE 'a''_' ESCAPE ''''
---- rows
true | false | true

SELECT CAST(80.6 AS INTERVAL HOUR TO MINUTE) = INTERVAL 80 MINUTES, CAST(1.5 AS INTERVAL YEAR) = INTERVAL 1 YEAR
---- rows
true | true

SELECT uniform(NULL, 1, 0)
---- rows
NULL

SELECT format_string('%s %s %s %%f', DATE '2020-01-31', array(1), 1.50), printf('%.1f', 2.5D)
---- rows
2020-01-31 [1] 1.50 %f | 2.5

SELECT format_string('%.2f', 1.5)
---- rows
1.50
