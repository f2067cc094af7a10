#!/usr/bin/env bash
# Each way of docs/installing.md, outside the checkout and from its last commit.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
source "$root/.ci/checks/installing/servers.bash"

expect() {
  [[ $2 == *"$1"* ]] || fail "Expected \"$1\" in: $2"
}

ask() {
  curl -sS --fail-with-body -H 'Accept: text/plain' -d "{\"gremlin\": \"$2\"}" "$1/gremlin"
}

# The page, and every file that it names.
check_page() {
  local files file
  files=$(curl -fsS "$1" | grep -oE '(src|href)="[^"]+' | cut -d'"' -f2)
  for file in $files; do curl -fsS -o /dev/null "$1$file"; done
}

check_demo() {
  start_demo "$@"
  expect '==>Austin' "$(ask "${page%/ui/}" "g.V().has('airport','code','AUS').values('city')")"
  check_page "$page"
  stop_server
  ! grep -E 'WARN|ERROR|Exception' server.log || fail "The demo complained."
}

example() {
  sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$root/docs/installing.md" | sed '1d;$d'
}

echo "-- A clone runs the demo ($SECONDS s)"
git clone -q "file://$root" clone
check_demo clone/bin/cairn

echo "-- The build makes the archives ($SECONDS s)"
# A Maven repository that shares every library with the user's own, but takes Cairn's jars for itself.
mkdir -p repository/io
shopt -s extglob nullglob
for group in "$HOME"/.m2/repository/!(io); do ln -s "$group" repository; done
for group in "$HOME"/.m2/repository/io/!(cairngraph); do ln -s "$group" repository/io; done
maven=(mvn -B -ntp -q -Dstyle.color=never "-Dmaven.repo.local=$work/repository")
(cd clone && "${maven[@]}" -pl cli -am -Dmaven.test.skip=true install)
mkdir 'unpacked here' stock
tar -xzf clone/cli/target/cairn-[0-9]*.tar.gz -C 'unpacked here' --strip-components=1
tar -xzf clone/cli/target/cairn-plugin-*.tar.gz -C stock
rm -rf clone
ln -s "$work/unpacked here/bin/cairn" cairn

# The JDK that builds, and the newest of JAVA_25_HOME or those installed.
jdks=("$(dirname "$(dirname "$(readlink -f "$(command -v javac)")")")")
newer=(${JAVA_25_HOME:+"$JAVA_25_HOME"} /usr/lib/jvm/*-25-*)
if ((${#newer[@]} > 0)); then jdks+=("${newer[0]}"); else echo "SKIPPED: Java 25. Set JAVA_25_HOME."; fi
for jdk in "${jdks[@]}"; do
  echo "-- The archive runs on a JRE cut from $jdk ($SECONDS s)"
  rm -rf jre
  "$jdk/bin/jlink" --add-modules java.se,jdk.management,jdk.unsupported --output jre
  cairn=(env "JAVA_HOME=$work/jre" "$work/cairn")
  check_demo "${cairn[@]}"
  echo "println 'routes ' + g.V().has('code','AUS').outE('route').filter { it.get().value('dist') < 100 }.count().next()" >script.groovy
  expect 'routes 1' "$("${cairn[@]}" console --data data --execute script.groovy)"
done
expect 'TinkerPop 3.8' "$(./cairn --version)"
expect 'Usage: cairn' "$(./cairn --help)"
./cairn completion >completion.bash
complete_line='source completion.bash; COMP_WORDS=("$@"); COMP_LINE=$*; COMP_CWORD=$(($# - 1)); _complete_cairn; echo "${COMPREPLY[@]}"'
expect serve "$(bash -c "$complete_line" bash cairn ser)"
expect --port "$(bash -c "$complete_line" bash cairn serve --po)"

# libraries FOLDER DEPENDENCY: a new Maven project with one dependency, whose jars go to FOLDER/lib.
libraries() {
  mkdir -p "$1"
  cat >"$1/pom.xml" <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId><artifactId>$1</artifactId><version>1</version>
  <dependencies>$2</dependencies>
</project>
POM
  (cd "$1" && "${maven[@]}" org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies -DoutputDirectory=lib)
}

echo "-- A new Maven project embeds the provider, with no JVM flags ($SECONDS s)"
libraries embedding "$(example xml)"
example java >embedding/Hello.java
(cd embedding && javac --release 17 -cp 'lib/*' Hello.java)
runs=0
for jdk in "${jdks[@]}"; do
  expect "People: $((++runs))" "$(cd embedding && env -u JAVA_TOOL_OPTIONS -u JDK_JAVA_OPTIONS "$jdk/bin/java" -cp '.:lib/*' Hello)"
done

echo "-- The plugin drops into a stock Gremlin Server ($SECONDS s)"
libraries stock '<dependency><groupId>org.apache.tinkerpop</groupId><artifactId>gremlin-server</artifactId><version>3.8.1</version></dependency>
  <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-simple</artifactId><version>1.7.25</version></dependency>'
cd stock
port=$(node -e "const s = net.createServer().listen(0, 'localhost', () => { console.log(String(s.address().port)); s.close(); })")
sed -i "s/8182/$port/" conf/gremlin-server-cairn.yaml
# The class path of gremlin-server.sh, which is not in Maven Central.
start_server 'Channel started' java -cp 'conf:lib/*:ext/cairn/plugin/*' \
  org.apache.tinkerpop.gremlin.server.GremlinServer conf/gremlin-server-cairn.yaml
address=http://localhost:$port
ask "$address" "g.addV('person').property('name','Ada').as('a').addV('person').addE('knows').to('a')" >/dev/null
for format in graphml neptune-csv graphson; do
  ask "$address" "g.call('cairn.export',[path:'$format',format:'$format'])" >/dev/null
done
ask "$address" "g.V().drop()" >/dev/null
ask "$address" "g.call('cairn.load',[files:['neptune-csv']])" >/dev/null
expect '==>Ada' "$(ask "$address" "g.V().out('knows').values('name')")"
expect '==>2' "$(ask "$address" "g.call('cairn.algo.pageRank').count()")"
check_page "$address/ui/"
stop_server
echo "Installing: ok ($SECONDS s)"
