package io.cairngraph.server.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.cairngraph.CairnGraph;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What scripts mean, and what is said of those that mean nothing. In the tables, ¶ is a line break. */
class ScriptLanguageTest {
    private static CairnGraph graph;

    @BeforeAll
    static void open(@TempDir Path data) {
        graph = CairnGraph.open(data);
        run("""
            aus = g.addV('airport').property(id, 1).property([code: 'AUS', runways: 2, desc: 'Austin Bergstrom Intl']).next()
            dfw = g.addV('airport').property(id, 2).property([code: 'DFW', runways: 7, desc: 'Dallas/Fort Worth']).next()
            saf = g.addV('airport').property(id, 3).property([code: 'SAF', runways: 1, desc: 'Santa Fe', tags: [1, 2]]).next()
            g.addE('route').from(aus).to(dfw).property('dist', 190)
            g.addE('route').from(dfw).to(saf).property('dist', 549)
            """);
        graph.tx().commit();
    }

    @AfterEach
    void undo() {
        graph.tx().rollback();
    }

    @AfterAll
    static void close() {
        graph.close();
    }

    private static List<?> run(String script) {
        return IteratorUtils.list(
                Queries.local(script.replace('¶', '\n'), Map.of()).start(graph.traversal()));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", quoteCharacter = '`', textBlock = """
        a = g.V().has('code','AUS').next(); g.V(a).out().values('code') ==> [DFW]
        def a = g.V(1).next()¶Vertex b = g.V(3).next()¶g.addE('x').from(a).to(b).inV().id() ==> [3]
        g.V(1).¶  out(). // why¶  /* and */ values('code') ==> [DFW]
        g.V(1)¶  .out()¶  .values('code'); ==> [DFW]
        g.inject(1) g.inject(2) ==> [2]
        // nothing ==> []
        import static org.apache.tinkerpop.gremlin.structure.T.*¶return g.V(1).id() ==> [1]
        count = g.V().count().next(); g.V().count().is(count) ==> [3]
        g.V(1).next().id() ==> [1]
        g.V(1).next().value('code') ==> [AUS]
        g.V(1).next().values('runways').next() ==> [2]
        g.V(1).next().label ==> [airport]
        g.V(1).outE().next().inVertex().property('code').value() ==> [DFW]
        g.V(1).properties('code').next().element().id() ==> [1]
        g.V(1).valueMap().next()['code'][0] ==> [AUS]
        g.V(1).elementMap().next().code ==> [AUS]
        g.V(1).out().path().by('code').next()[-1] ==> [DFW]
        g.V().values('code').toList().sort().join('-') ==> [AUS-DFW-SAF]
        g.V().values('runways').toSet().size() ==> [3]
        g.V(9).tryNext().orElse('none') ==> [none]
        a = [10, 20, 30, 40]; [a[1], a[0, 3], a[1..2], a[1..-1], a[9], a.max(), a.sum()] ==> [20, [10, 40], [20, 30], [20, 30, 40], null, 40, 100]
        g.inject([1, 1, 2] as Set, {3, 3}, [a: 1, (T.id): 2, 'b c': [:]], 1..<3) ==> [[1, 2], [3], {a=1, id=2, b c={}}, [1, 2]]
        k = 'code'; g.inject([k: 1, (k): 2]) ==> [{k=1, code=2}]
        g.withSideEffect('s', [] as Set).V().label().aggregate('s').cap('s') ==> [[airport]]
        a = []; g.withSideEffect('x', a).V(1).id().aggregate('x').iterate(); a ==> [1]
        a = []; g.V(1, 2).id().fill(a); a.size ==> [2]
        a = g.V(3).next().value('tags'); g.inject(9).fill(a); g.V(3).values('tags') ==> [[1, 2]]
        g.inject(new Date(86400000L)).is(datetime('1970-01-02')) ==> [1970-01-02T00:00Z]
        g.inject(new Date()).is(gt(datetime('2020-01-01'))).count() ==> [1]
        g.inject((long) 1, 1 as byte, 0x1b, -010, 1_000, 2.5e1, 1g).is(typeOf(long)).count() ==> [1]
        g.inject(0x1b, -010, 1_000, 2.5e1, -Infinity, Long.MAX_VALUE) ==> [27, -8, 1000, 25.0, -Infinity, 9223372036854775807]
        g.inject('''it's''', "\\$a \\u0041 $5 $b") ==> [it's, $a A $5 $b]
        g.inject(java.util.UUID.fromString('00000000-0000-0000-0000-000000000001')).is(typeOf(UUID)).count() ==> [1]
        g.inject(new BigDecimal('-1.50'), new BigInteger('-7')) ==> [-1.50, -7]
        g.V(1).addE('x').to(g.V(3)).inV().values('code') ==> [SAF]
        g.V().where(g.V(1).out()).count() ==> [3]
        g.V().has('code', within(g.V(1).out().values('code').toList())).id() ==> [2]
        t = g.V().order().by('code'); t.values('code'); [t.next(), t.next()] ==> [AUS, DFW]
        t = g.V(); t = t.has('runways', gt(1)); [t.clone().count().next(), t.id().min().next()] ==> [2, 1]
        hop = out('route'); g.V(1).map(hop).map(hop).id() ==> [3]
        p = gt(1).and(lt(9)); q = p.and(lt(5)); [g.V().has('runways', p).count().next(), g.V().has('runways', q).count().next()] ==> [2, 1]
        for (c in ['X', 'Y']) { g.addV('new').property('code', c) }; g.V().hasLabel('new').count() ==> [2]
        g = graph.traversal(); v = graph.addVertex(T.label, 'a', 'n', 1); v.addEdge('e', v); v.property('m', 2); g.V(v).out().values('m') ==> [2]
        s = g.E().has('dist', 190).subgraph('s').cap('s').next(); s.traversal().V().count() ==> [2]
        tx = g.tx(); gtx = tx.begin(); gtx.V().count(); tx.commit() ==> [3]
        g.withStrategies(SubgraphStrategy.build().vertices(has('runways', gt(1))).create()).V().count() ==> [2]
        s = PartitionStrategy.build().partitionKey('p').writePartition('a').readPartitions('a').create(); a = g.withStrategies(s); a.addV(); a.V().values('p') ==> [a]
        g.withStrategies(ReadOnlyStrategy.instance()).withoutStrategies(CountStrategy.class).V().count() ==> [3]
        """)
    void scriptsAsPeoplePasteThem(String script, String results) {
        assertThat(run(script)).hasToString(results);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", quoteCharacter = '`', textBlock = """
        g.V().order().by('runways', decr).id() ==> [2, 1, 3]
        g.V().id().order().by(Order.incr) ==> [1, 2, 3]
        g.V(1, 2).store('x').by('code').cap('x').unfold() ==> [AUS, DFW]
        g.V(1, 2).store('x').as('a').by('code').select('a').id() ==> [1, 2]
        g.inject(1, 2).aggregate(local, 'x').map(select('x').count(local)) ==> [1, 2]
        g.inject(1, 2).aggregate(global, 'x').map(select('x').count(local)) ==> [2, 2]
        g.V().has('runways', is(gt(1))).count() ==> [2]
        g.V().has(label, is('airport')).has(T.id, __.is(lt(3))).count() ==> [2]
        g.V().not(has('runways', or(is(1), is(2)))).id() ==> [2]
        g.V().none() ==> []
        g.with('cairn.gremlin', '3.7').V(1).union(identity(), outE()).choose(label).option('route', values('dist')) ==> [190]
        g.inject([1, 2]).limit(local, 1) ==> [[1]]
        g.V().id().order().by(decr).fold().limit(local, 1) ==> [3]
        g.with('cairn.gremlin', '3.8').V().id().order().by(decr).fold().limit(local, 1) ==> [[3]]
        g.with('cairn.gremlin', '3.7').inject([[1, 2], 3], [], [a: 1, b: 2], 'x').limit(local, 1) ==> [[1, 2], {a=1}, x]
        g.with('cairn.gremlin', '3.7').inject([1, 2, 3]).union(tail(local), range(local, 1, 2), limit(local, 2)) ==> [3, 2, [1, 2]]
        g.with('cairn.gremlin', '3.7').V(1).out().path().by('code').tail(local, 1).path().count(local) ==> [4]
        g.with('cairn.gremlin', '3.7').inject(datetime('2020-01-01')).dateDiff(datetime('2020-01-02T00:00:00.5Z')) ==> [-86400]
        g.with('cairn.gremlin', '3.7').inject('a b').split('') ==> [[a, b]]
        g.with('cairn.gremlin', '3.7').inject(1, 5).choose(identity()).option(lt(2), constant('a')).option(lt(3), constant('b')) ==> [a, b]
        g.with('cairn.gremlin', '3.7').inject(1, 2).groupCount('m').map(select('m').count(local)) ==> [1, 2]
        g.V().has('desc', textContains('worth DALLAS')).id() ==> [2]
        g.V().has('desc', textContains('Dall')).id() ==> []
        g.V().has('desc', Text.textNotContains('fe')).count() ==> [2]
        g.V().has('desc', textContainsPrefix('BERG').or(textContainsPhrase('santa fe'))).count() ==> [2]
        g.V().has('desc', textContainsPhrase('worth fort')).id() ==> []
        g.V().has('desc', textContainsRegex('f.r.')).id() ==> [2]
        g.V().has('desc', textContainsFuzzy('austen')).id() ==> [1]
        g.V().or(has('desc', textPrefix('santa')), has('desc', textRegex('Fort')), has('code', textFuzzy('AX'))).id() ==> []
        g.V().has('desc', textPrefix('Santa')).has('desc', textRegex('S.*e')).has('code', textFuzzy('SAX')).id() ==> [3]
        """)
    void earlierGremlinsKeepTheirMeaning(String script, String results) {
        assertThat(run(script)).hasToString(results);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", quoteCharacter = '`', textBlock = """
        g.V().outt() ==> outt ==> Did you mean out()?
        g.V().has_label('a') ==> has_label ==> Did you mean hasLabel()?
        g.V().vaules('a') ==> vaules ==> Did you mean values()?
        g.v(1) ==> v ==> Did you mean V()?
        g.V().has('a', startsWith('b')) ==> startsWith ==> Did you mean startingWith()?
        g.V().order().by('a', dsc) ==> dsc ==> Did you mean
        g.V().has(T.lable, 'a') ==> lable ==> Did you mean label?
        g.V().has('code', AUS) ==> AUS ==> put it in quotes
        g.V().as('a').out().back('a') ==> back ==> It is now select(label)
        g.V().has('at', geoWithin(1)) ==> geoWithin ==> cairn.search.geo
        g.out() ==> out ==> cannot start a traversal
        g.V().count ==> count ==> with brackets: count()
        g.V().withSack(1) ==> withSack ==> before the first step
        g.V()¶out() ==> out ==> put a dot before it
        g.V() out() ==> out ==> Expected a dot
        g.V().limit('5') ==> limit ==> does not take (string). Write one of limit(integer), limit(Scope, integer)
        g.V().out().by('a') ==> by ==> by() cannot follow out()
        g.V().has('a', out() ==> ( ==> never closed
        g.V().has('a) ==> ' ==> never closed
        g.V().has(‘a’) ==> ‘ ==> plain quotation mark
        g.V().has('a', regex('\\d')) ==> \\d ==> written twice
        g.mergeV({a: 1}) ==> { ==> square brackets
        gremlin> g.V() ==> gremlin ==> prompt
        g.V().filter{it.get().value('runways') > 2} ==> {it.get().value('runways') > 2} ==> Write has('runways', gt(2)).
        g.V().filter{it.get().property('a').value() == "b"} ==> {it.get().property('a').value() == "b"} ==> Write has('a', eq("b")).
        g.V().map({v -> v.get().value('code').toUpperCase()}) ==> {v -> v.get().value('code').toUpperCase()} ==> Write values('code').toUpper().
        g.inject(1).map{it.get() + 1} ==> {it.get() + 1} ==> Write math('_ + 1').
        g.V().order().by{it.value('code')} ==> {it.value('code')} ==> Write by(values('code')).
        g.V().repeat(out()).until{it.loops() == 2} ==> {it.loops() == 2} ==> Write until(loops().is(eq(2))).
        g.V().each{println it} ==> {println it} ==> for (x in list)
        g.inject(60 * 2) ==> * ==> math()
        g.inject(Math.sin(1)) ==> Math ==> math()
        g.inject('a' + 'b') ==> + ==> concat()
        System.exit(0) ==> exit ==> Groovy is not available
        a = 'x'; g.inject("is ${a}") ==> "is ${a}" ==> not filled in
        id = 3 ==> id ==> cannot be named id
        g.V(9).next().id() ==> next ==> found no result
        g.V(1).next().out() ==> out ==> g.V(x).out()
        g.V().has('code', within(g.V().values('code'))) ==> within ==> end it with next() or toList()
        g.V().has('airport', 'code', constant('AUS')) ==> has ==> takes values, not a traversal
        g.V().where(g.withSack(1).V()) ==> V ==> parent's graph and settings
        [g.V().count()] ==> V ==> inside a result
        a = g.addV(); g.V() ==> addV ==> never runs
        a = g.addV(); g.addE('e').from(a).to(a) ==> addV ==> would write again
        t = g.V(); t.next(); t.count() ==> count ==> has been read from
        s = 'cairn.stats'; g.call(s) ==> s ==> in quotes
        for (x in 1..2) { g.tx().commit() } ==> commit ==> only its last statement
        g.V(g.V().tryNext()) ==> V ==> with get() or orElse()
        g.V()[0..2] ==> [0..2] ==> Use limit() or range()
        g.inject((long) 1e999999999m) ==> 1e999999999m ==> too large
        g.inject(1..2000000) ==> .. ==> at most 1000000
        """)
    void aMistakeIsMarkedAndExplained(String script, String marked, String advice) {
        RequestException refusal = catchThrowableOfType(RequestException.class, () -> run(script));

        assertThat(refusal).hasMessageContaining(advice);
        Map<String, Integer> position = refusal.position();
        assertThat(script.substring(position.get("offset"), position.get("offset") + position.get("length")))
                .isEqualTo(marked);
    }

    @Test
    void aMessageShowsTheLine() {
        RequestException refusal =
                catchThrowableOfType(RequestException.class, () -> run("g.V().\r\n\tout().cuont()\r\n"));

        assertThat(refusal).hasMessage("""
                There is no step cuont(). Did you mean count()? At line 2, column 8:
                 out().cuont()
                       ^^^^^""");
        assertThat(refusal.position()).isEqualTo(Map.of("line", 2, "column", 8, "offset", 15, "length", 5));
        assertThatThrownBy(() -> run("g.V()" + ".out()".repeat(1_000) + ".ot()" + ".out()".repeat(1_000)))
                .message()
                .hasSizeLessThan(300);
    }

    @Test
    void variablesCannotLiftTheLimits() {
        assertThatThrownBy(() -> run("t = g.V(); for (i in 1..6000) { t = t.out() }; t"))
                .hasMessageContaining("steps");
        assertThatThrownBy(() -> run("t = out(); t.map(t); g.V().map(t)")).hasMessageContaining("nestingDepth");
    }

    @Test
    void textThatIsCutOrMangledIsRefusedWithItsPlace() {
        String script =
                "def a = [k: (long) -1.5e3, 'b': {1}] as Map; for (x in 1..<2) { g.V(a['k']).has(\"$x\\n\", not(gt(0x1))) } /* c */";
        long seed = 15;
        Random random = new Random(seed);
        for (int round = 0; round < 3_000; round++) {
            int at = random.nextInt(script.length());
            String mangled = script.substring(0, at)
                    + (round % 2 == 0 ? script.charAt(random.nextInt(script.length())) + script.substring(at + 1) : "");
            try {
                Queries.local(mangled, Map.of());
            } catch (RequestException refusal) {
                assertThat(refusal.position()).as("seed %d: %s", seed, mangled).isNotNull();
            }
        }
    }
}
