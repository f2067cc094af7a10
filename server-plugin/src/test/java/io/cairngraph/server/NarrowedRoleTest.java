package io.cairngraph.server;

import static io.cairngraph.server.TestServer.PASSWORD;
import static io.cairngraph.server.TestServer.assertRefused;
import static io.cairngraph.server.TestServer.basic;
import static io.cairngraph.server.TestServer.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A narrowed role must get the answers that an admin gets from a space that holds only what the role can see. */
class NarrowedRoleTest {
    private static final String VISIBLE = """
            g.addV('person').property(id, 'ann').property('name', 'ann').property('age', 30);
            g.addV('person').property(id, 'bob').property('name', 'bob').property('age', 40);
            g.addV('person').property(id, 'cat').property('name', 'cat');
            g.addE('knows').from(V('ann')).to(V('bob')).property(id, 'ab').property('since', 2020);
            g.addE('knows').from(V('bob')).to(V('cat')).property(id, 'bc')""";
    private static final String HIDDEN = """
            g.V('ann').property('secretPay', 100).property(list, 'secretTags', 'secret1').property(list, 'secretTags', 'secret2');
            g.V('ann').properties('name').property('secretNote', 'secret3');
            g.V('bob').property('secretPay', 200);
            g.E('ab').property('secretWeight', 0.5);
            g.addV('secretAgent').property(id, 'secretSam').property('name', 'secretName').property('age', 35);
            g.addE('knows').from(V('ann')).to(V('secretSam')).property(id, 'secretEdge').property('since', 2021);
            g.addE('knows').from(V('secretSam')).to(V('cat'));
            g.addE('secretlyPays').from(V('ann')).to(V('cat')).property(id, 'secretPayment').property('since', 2022);
            g.addV('person').property(id, 'gone').drop()""";

    private static TestServer server;
    private static Client admin;
    private static Client narrowed;

    @BeforeAll
    static void start(@TempDir Path data) {
        TestServer.addAdmin(data);
        server = new TestServer(data);
        admin = server.client("admin");
        run(admin, "g.call('cairn.space.create', [name: 'twin'])");
        run(admin.alias("twin"), VISIBLE);
        run(admin, VISIBLE);
        run(admin, HIDDEN);
        for (String index : new String[] {
            "on: 'vertex', label: 'person', keys: ['secretPay']",
            "on: 'vertex', label: 'person', keys: ['name', 'secretPay']",
            "on: 'vertex', label: 'person', keys: ['age']",
            "on: 'vertex', label: 'secretAgent', keys: ['age']",
            "on: 'edge', label: 'knows', keys: ['since']",
            "on: 'edge', label: 'knows', keys: ['~from', 'secretWeight']"
        }) {
            run(admin, "g.call('cairn.index.create', [" + index + "])");
        }
        run(admin, """
                g.call('cairn.user.create', [name: 'narrow', password: '%s', role: 'writer', space: 'default',
                    vertexLabels: ['person'], edgeLabels: ['knows'], properties: ['name', 'age', 'since']])""".formatted(PASSWORD));
        narrowed = server.client("narrow");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "V().count()",
                "E().count()",
                "V().hasLabel('secretAgent').count()",
                "E().hasLabel('knows').count()",
                "V().groupCount().by(label)",
                "V('secretSam')",
                "E('secretEdge', 'secretPayment')",
                "V().elementMap()",
                "E().elementMap()",
                "V().properties().key()",
                "V().properties().properties()",
                "V().properties().count()",
                "V().values('secretPay', 'secretTags')",
                "V().values('secretPay').sum()",
                "V().hasLabel('person').values('secretPay').max()",
                "V().values('age').mean()",
                "V().has('secretPay').id()",
                "V().hasNot('secretPay').id()",
                "V().has('person', 'secretPay', gt(0)).id()",
                "V().has('person', 'secretPay', 100).count()",
                "V().has('person', 'name', 'ann').has('secretPay', 100).id()",
                "V().has('age', gte(30)).id()",
                "V().has('age', gte(30)).count()",
                "V().hasLabel('person').order().by('secretPay').limit(1).id()",
                "V().order().by('age').limit(2).id()",
                "E().has('since', gt(0)).id()",
                "E().has('knows', 'since', gt(0)).count()",
                "V('ann').outE('knows').has('secretWeight', gt(0)).id()",
                "V('ann').outE('knows').order().by('secretWeight').limit(1).id()",
                "V('ann').out().id()",
                "V('ann').outE().count()",
                "V('cat').inE('knows').count()",
                "V('ann').out().out().id()",
                "V('ann').out().out().dedup().count()",
                "V().both().both().count()",
                "V().out().has('secretPay', 200).id()",
                "V().outE().has('secretWeight').inV().id()",
                "V().outE().values('secretWeight')",
                "V().where(out('secretlyPays')).id()",
                "V().where(out().hasId('secretSam')).id()",
                "V().project('id', 'degree').by(id).by(bothE().count())",
                "V().group().by('secretPay').by(count())",
                "V('ann').repeat(out().simplePath()).until(hasId('cat')).path().by(id)",
                "V('ann').repeat(out()).emit().times(3).id()",
                "V().outE().subgraph('s').cap('s').constant(1)",
                "V().pageRank().project('id', 'rank').by(id).by(values('gremlin.pageRankVertexProgram.pageRank').math('floor(_*1000)'))",
                "withComputer().V().connectedComponent().values('secretPay')",
                "withComputer().V().both().valueMap()",
                "call('cairn.algo.pageRank').project('id', 'rank').by(select('vertex').id()).by(select('value').math('floor(_*1000)'))",
                "call('cairn.algo.kCore').project('id', 'core').by(select('vertex').id()).by('value')",
                "withoutStrategies(LazyBarrierStrategy, InlineFilterStrategy).V().both().valueMap()"
            })
    void readsSeeOnlyWhatTheRoleSees(String steps) {
        var expected = run(admin.alias("twin"), "g." + steps);

        assertThat(run(narrowed, "g." + steps)).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(server.results("g." + steps, "Authorization", basic("narrow", PASSWORD)))
                .hasSize(expected.size());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "g.V()",
                "g.E()",
                "g.V().properties()",
                "g.V().outE().inV().path()",
                "g.V().outE().subgraph('s').cap('s')",
                "g.V().has('name', 'ann').explain()",
                "g.V().has('age', gt(0)).out().profile()",
                "g.V('ann').fail('shown')",
                "g.call('cairn.index.list')",
                "g.call('cairn.stats')",
                "g.call('cairn.schema')",
                "g.call('cairn.schema.export')",
                "g.call('cairn.job.list')",
                "g.call('cairn.feed.read')",
                "g.call('cairn.algo.wcc')",
                "g.call('cairn.query.list')",
                "g.withComputer().V().pageRank().elementMap()"
            })
    void noResultOrErrorNamesWhatIsHidden(String script) {
        assertThat(server.post(script, "Authorization", basic("narrow", PASSWORD), "Accept", "application/json")
                        .body())
                .doesNotContain("secret");
    }

    @Test
    void writesStayInsideTheRole() {
        assertRefused(403, "secretAgent", () -> run(narrowed, "g.addV('secretAgent')"));
        assertRefused(403, "secretPay", () -> run(narrowed, "g.V('ann').property('secretPay', 1)"));
        assertRefused(403, "secretPay", () -> run(narrowed, "g.addV('person').property('secretPay', 1)"));
        assertRefused(403, "secretlyPays", () -> run(narrowed, "g.V('ann').addE('secretlyPays').to(V('bob'))"));
        assertRefused(
                403, "secretNote", () -> run(narrowed, "g.V('ann').properties('name').property('secretNote', 1)"));

        run(
                narrowed,
                "g.V('bob').property('age', 41); g.V('bob').property('age', 40); g.V().properties('secretPay').drop()");
        assertThat(run(admin, "g.V('bob').values('secretPay')", Map.of())).containsExactly(200);
    }
}
