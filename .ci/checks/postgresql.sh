#!/usr/bin/env bash
# A suggestion from PostgreSQL's catalog, and a load of one snapshot that streams in a small heap.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
source "$root/.ci/checks/servers.bash"
cairn=$root/bin/cairn

if ! compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; then
  apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o Acquire::Retries=5 -o DPkg::Lock::Timeout=300)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update -qq || true
  "${apt[@]}" install -y -qq --no-install-recommends postgresql >/dev/null
fi
tools=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
libraries driver "$(dependency org.postgresql postgresql 42.7.13)"
driver=$(echo "$work"/driver/lib/postgresql-*.jar)

# PostgreSQL does not run as root.
owner=()
mkdir cluster
echo "check-$RANDOM$RANDOM" >password
if ((EUID == 0)); then
  owner=(setpriv --reuid=postgres --regid=postgres --clear-groups)
  chmod 711 "$work"
  chown postgres cluster password
fi
"${owner[@]}" "$tools/initdb" -D cluster -U shop --pwfile password -A scram-sha-256 -E UTF8 --locale C --no-sync >initdb.log
port=$(free_ports 1)
start_server 'ready to accept' "${owner[@]}" "$tools/postgres" -D cluster -h 127.0.0.1 -p "$port" -k '' -c fsync=off
PGPASSWORD=$(cat password)
export PGPASSWORD
sql() { "$tools/psql" -X -q -At -v ON_ERROR_STOP=1 -h 127.0.0.1 -p "$port" -U shop postgres "$@"; }

sql <<'SQL'
CREATE SCHEMA "Shop";
SET search_path = "Shop";
CREATE TABLE customer (code char(6) PRIMARY KEY, mail text UNIQUE, boss char(6) REFERENCES customer, born date, seen timestamptz,
  opens time, tags text[], visits timestamptz[], extra jsonb, token uuid, photo bytea, credit money, rate numeric(5, 2), wait interval);
CREATE TABLE "order" (id bigint PRIMARY KEY, customer_code varchar(6) REFERENCES customer, note text) PARTITION BY HASH (id);
CREATE TABLE order_0 PARTITION OF "order" FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE order_1 PARTITION OF "order" FOR VALUES WITH (MODULUS 2, REMAINDER 1);
CREATE TABLE product (id int PRIMARY KEY, maker_mail text REFERENCES customer (mail));
CREATE TABLE line (order_id bigint REFERENCES "order", product_id int REFERENCES product, count int, PRIMARY KEY (order_id, product_id));
INSERT INTO customer VALUES ('ann', 'ann@example.org', NULL, '1990-01-02', '2024-05-06 07:08:09+02', '08:30', '{a,b}',
  '{2024-01-01 00:00+00}', '{"a": 1}', gen_random_uuid(), '\x0102', 1234.5, 1.5, '1 day');
INSERT INTO customer (code, boss) VALUES ('ben', 'ann');
INSERT INTO product VALUES (1, 'ann@example.org');
INSERT INTO "order" SELECT i, 'ben', repeat('x', 10000) FROM generate_series(1, 20000) i;
INSERT INTO line VALUES (1, 1, 3);
SQL

url=jdbc:postgresql://127.0.0.1:$port/postgres
suggest=("$cairn" load --suggest "$url" --jdbc-driver "$driver" --jdbc-user shop --jdbc-schema Shop)
expect CAIRN_JDBC_PASSWORD "$("${suggest[@]}" 2>&1 || true)"
export CAIRN_JDBC_PASSWORD=$PGPASSWORD
"${suggest[@]}" | tee mapping.yaml
! grep -q "$PGPASSWORD" mapping.yaml || fail "The mapping holds the password."

# Products and their lines keep coming. Read at different moments, some line would have no product.
while sql -c "WITH p AS (INSERT INTO \"Shop\".product SELECT max(id) + 1 FROM \"Shop\".product RETURNING id)
  INSERT INTO \"Shop\".line SELECT 2, id, 1 FROM p"; do sleep 0.1; done &
writer=$!
# The orders take 200 MB, which a driver that fetched them all at once could not hold.
report=$(CAIRN_JAVA_OPTIONS=-Xmx192m "$cairn" load --data data --mapping mapping.yaml --jdbc-driver "$driver")
kill "$writer"
echo "$report"
[[ $report =~ Vertices:\ customer\ 2,\ order\ 20,000,\ product\ ([0-9,]*[0-9]) ]] || fail "Some table is missing."
expect "Edges: boss 1, customer 20,000, line ${BASH_REMATCH[1]}, maker_mail 1" "$report"

found=$("$cairn" query --data data "g.V('order:1').out('customer').out('boss').has('tags', ['a', 'b']).has('rate', 1.5).
  has('seen', datetime('2024-05-06T05:08:09Z')).has('born', datetime('1990-01-02T00:00:00Z')).in('maker_mail').inE('line').values('count')")
expect 3 "$found"
