#!/usr/bin/env bash
# A clone, the archive and an embedding project, as docs/installing.md has them: outside the checkout, from its last commit.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
source "$root/.ci/checks/servers.bash"
export CAIRN_CACHE=off # These installations last only seconds.

check_demo() {
  start_demo "$@"
  expect '==>Austin' "$(ask "${page%/ui/}" "g.V().has('airport','code','AUS').values('city')")"
  check_page "$page"
  stop_server
  ! grep -E 'WARN|ERROR|Exception' server.log || fail "The demo complained."
}

echo "-- A clone runs the demo ($SECONDS s)"
git -c advice.detachedHead=false clone -q "file://$root" clone
check_demo clone/bin/cairn

echo "-- The build makes the archive ($SECONDS s)"
# A Maven repository that shares every library with the user's own, but takes Cairn's jars for itself.
mkdir -p repository/io
shopt -s extglob nullglob
for group in "$HOME"/.m2/repository/!(io); do ln -s "$group" repository; done
for group in "$HOME"/.m2/repository/io/!(cairngraph); do ln -s "$group" repository/io; done
maven+=("-Dmaven.repo.local=$work/repository")
(cd clone && "${maven[@]}" -pl cli -am -Dmaven.test.skip=true install)
mkdir 'unpacked here'
tar -xzf clone/cli/target/cairn-[0-9]*.tar.gz -C 'unpacked here' --strip-components=1
rm -rf clone
for jar in 'unpacked here'/lib/*.jar; do
  name=$(basename "$jar" .jar)
  [[ $name == cairn-* ]] || grep -qF "${name%%-[0-9]*}" 'unpacked here/licenses/THIRD-PARTY.txt' || fail "No licence is listed for $name."
done
expect 'Apache Lucene' "$(cat 'unpacked here'/licenses/lucene-core-*/META-INF/NOTICE.txt)"
expect 'Damien Miller' "$(cat 'unpacked here/licenses/NOT-IN-THE-JARS.txt')"
ln -s "$work/unpacked here/bin/cairn" cairn

# The JDK that builds, and a JDK 25.
jdks=("${JAVA_HOME:-$(dirname "$(dirname "$(readlink -f "$(command -v javac)")")")}")
newer=(${JAVA_25_HOME:+"$JAVA_25_HOME"} /usr/lib/jvm/*-25-*)
if ((${#newer[@]} > 0)); then jdks+=("${newer[0]}"); else echo "SKIPPED: Java 25. Set JAVA_25_HOME."; fi
for jdk in "${jdks[@]}"; do
  echo "-- The archive runs on $jdk, with only the modules of a JRE ($SECONDS s)"
  cairn=(env "JAVA_HOME=$jdk" CAIRN_JAVA_OPTIONS=--limit-modules=java.se,jdk.management,jdk.unsupported "$work/cairn")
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

echo "-- A new Maven project embeds the provider, with no JVM flags ($SECONDS s)"
libraries embedding "$(example installing xml)"
example installing java >embedding/Hello.java
(cd embedding && javac --release 17 -cp 'lib/*' Hello.java)
runs=0
for jdk in "${jdks[@]}"; do
  expect "People: $((++runs))" "$(cd embedding && env -u JAVA_TOOL_OPTIONS -u JDK_JAVA_OPTIONS "$jdk/bin/java" -cp '.:lib/*' Hello)"
done

echo "Installing: ok ($SECONDS s)"
