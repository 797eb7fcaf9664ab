-- Berlin's clocks went from 02:00 to 03:00 on 2025-03-30, and from 03:00 back to 02:00 on 2025-10-26.
SET TIME ZONE 'Europe/Berlin';
CREATE TABLE event (id INT, ts TIMESTAMP, day DATE, span INTERVAL DAY TO SECOND, zone STRING);
INSERT INTO event VALUES
  (1, TIMESTAMP '2025-03-29 12:00:00', DATE '2024-01-31', INTERVAL '1 00:00:00' DAY TO SECOND, 'Asia/Tokyo'),
  (2, TIMESTAMP '2025-10-26 01:20:00Z', DATE '2021-01-03', INTERVAL '-0 01:00:00.5' DAY TO SECOND, '-03:00'),
  (3, NULL, NULL, NULL, NULL);

SELECT id, year(day), quarter(day), weekofyear(day), extract(YEAROFWEEK FROM day), dayname(day), last_day(day) FROM event
---- rows
1 | 2024 | 1 | 5 | 2024 | Wed | 2024-01-31
2 | 2021 | 1 | 53 | 2020 | Sun | 2021-01-31
3 | NULL | NULL | NULL | NULL | NULL | NULL

SELECT id, day + INTERVAL 1 MONTH, day - 31, day + make_interval(1, 1, 0, 1), day - DATE '2021-01-01' FROM event
---- rows
1 | 2024-02-29 | 2023-12-31 | 2025-03-01 | INTERVAL '1125' DAY
2 | 2021-02-03 | 2020-12-03 | 2022-02-04 | INTERVAL '2' DAY
3 | NULL | NULL | NULL | NULL

-- A day follows the wall clock, and anything shorter is elapsed time.
SELECT id, ts + span, unix_seconds(ts + span) - unix_seconds(ts) FROM event
---- rows
1 | 2025-03-30 12:00:00 | 82800
2 | 2025-10-26 02:19:59.5 | -3601
3 | NULL | NULL

-- A local time has no changes of offset.
SELECT CAST(ts AS TIMESTAMP_NTZ) + INTERVAL 14 HOURS, ts + INTERVAL 14 HOURS FROM event WHERE id = 1
---- rows
2025-03-30 02:00:00 | 2025-03-30 03:00:00

-- Of an hour that occurs twice, truncation keeps the one that the timestamp is in.
SELECT id, date_format(date_trunc('hour', ts), 'HH:mm xxx'), date_format(date_trunc('day', ts), 'HH:mm xxx') FROM event
---- rows
1 | 12:00 +01:00 | 00:00 +01:00
2 | 02:00 +01:00 | 00:00 +02:00
3 | NULL | NULL

SELECT id, convert_timezone(zone, 'UTC', CAST(day AS TIMESTAMP_NTZ)) FROM event
---- rows
1 | 2024-01-30 15:00:00
2 | 2021-01-03 03:00:00
3 | NULL

SELECT id, span * 1.5, span / 4, abs(span), extract(SECOND FROM span), CAST(span AS INT) FROM event
---- rows
1 | INTERVAL '1 12:00:00' DAY TO SECOND | INTERVAL '0 06:00:00' DAY TO SECOND | INTERVAL '1 00:00:00' DAY TO SECOND | 0.000000 | 86400
2 | INTERVAL '-0 01:30:00.75' DAY TO SECOND | INTERVAL '-0 00:15:00.125' DAY TO SECOND | INTERVAL '0 01:00:00.5' DAY TO SECOND | -0.500000 | -3600
3 | NULL | NULL | NULL | NULL | NULL

-- The pattern and the unit may differ from row to row.
SELECT try_to_timestamp(text, pattern), trunc(try_to_date(text, pattern), unit)
FROM VALUES ('7/3/2025 9:05', 'd/M/yyyy H:mm', 'month'), ('07-mar-25 9 PM', 'dd-MMM-yy h a', 'week'),
  ('20250230', 'yyyyMMdd', 'year'), ('2025-066', 'yyyy-DDD', 'fortnight') AS t(text, pattern, unit)
---- rows
2025-03-07 09:05:00 | 2025-03-01
2025-03-07 21:00:00 | 2025-03-03
NULL | NULL
2025-03-07 00:00:00 | NULL

SELECT DATE 'epoch', TIMESTAMP 'epoch', DATE 'tomorrow' = current_date() + 1, TIMESTAMP 'now' = now()
---- rows
1970-01-01 | 1970-01-01 01:00:00 | true | true

SELECT from_utc_timestamp(ts, zone || '!') FROM event
---- error INVALID_TIMEZONE

SELECT ts + INTERVAL 300000 YEARS FROM event
---- error DATETIME_OVERFLOW

SELECT date_format(ts, 'YYYY-MM-dd') FROM event
---- error INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_PATTERN_RECOGNITION

-- A try_ function answers NULL for its own failure, not for its argument's.
SELECT try_to_timestamp(CAST(1 / (id - id) AS STRING)) FROM event
---- error DIVIDE_BY_ZERO

-- A pattern is only for text.
SELECT to_date(t, 'yyyy'), to_timestamp(t, 'yyyy'), to_timestamp_ntz(d, 'yyyy')
FROM VALUES (TIMESTAMP_NTZ '2024-12-31 23:30:00', DATE '2024-02-29') AS v(t, d)
---- rows
2024-12-31 | 2024-12-31 23:30:00 | 2024-02-29 00:00:00
