package io.cairngraph.server;

import static io.cairngraph.server.RawSocket.status;
import static io.cairngraph.server.TestServer.await;
import static io.cairngraph.server.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.ser.Serializers;
import org.apache.tinkerpop.shaded.jackson.databind.JsonNode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** HTTP as its standard has it, and as AWS's graph-explorer and graph-notebook use it. */
class HttpToolsTest {
    private static final String EXPLORER = "http://localhost:5173";
    private static final String GRAPHSON = "application/vnd.gremlin-v3.0+json";

    private static TestServer server;

    @BeforeAll
    static void start(@TempDir Path data) {
        server = new TestServer(data, "allowedOrigins=" + EXPLORER);
        server.results(
                "g.addV('airport').property(id, 1L).property('code', 'AUS').as('a')"
                        + ".addV('airport').property(id, 'jfk').property('code', 'JFK').addE('route').property(id, 'r').from('a')");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            application/json;charset=UTF-8                           | application/json
            Application/JSON ; Charset="utf-8"                       | application/json
            application/*                                            | application/json
            */*                                                      | application/json
            text/*                                                   | text/plain; charset=utf-8
            text/plain;q=0.5, application/vnd.gremlin-v2.0+json      | application/vnd.gremlin-v2.0+json
            application/json;q=0.2, text/plain;q=0.9                 | text/plain; charset=utf-8
            text/plain, application/json                             | text/plain; charset=utf-8
            */*, text/plain                                          | text/plain; charset=utf-8
            application/json;q=0, */*                                | application/vnd.gremlin-v3.0+json
            application/vnd.gremlin-v3.0+json; types="false"; q=0.3  | application/vnd.gremlin-v3.0+json;types=false
            application/vnd.gremlin-v3.0+json;types=true             | application/vnd.gremlin-v3.0+json
            application/vnd.gremlin-v1.0+json                        | application/vnd.gremlin-v1.0+json;types=false
            text/html;note="a, text/plain", application/json;q=.1    | application/json
            text/html, image/gif, image/jpeg, *; q=.2, */*; q=.2     | application/json
            text/html                                                |
            */*;q=0                                                  |
            """)
    void acceptPicksTheFormat(String accept, String chosen) {
        HttpResponse<String> response = server.post("g.inject(1)", "Accept", accept);

        assertThat(response.statusCode()).isEqualTo(chosen == null ? 406 : 200);
        if (chosen != null) {
            assertThat(response.headers().firstValue("Content-Type")).contains(chosen);
            assertThat(response.headers().allValues("Vary")).contains("accept");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "application/json; charset=UTF-8",
                GRAPHSON,
                GRAPHSON + ";charset=utf-8",
                "application/x-www-form-urlencoded"
            })
    void plainJsonIsReadWhateverItIsCalled(String contentType) {
        assertThat(server.results("g.inject('é')", "Content-Type", contentType).toString())
                .isEqualTo("[\"é\"]");
    }

    /** Over HTTP results are written batch by batch, and must come out as TinkerPop writes them all at once. */
    @ParameterizedTest
    @EnumSource(
            names = {
                "GRAPHBINARY_V1",
                "GRAPHSON_V3",
                "GRAPHSON_V3_UNTYPED",
                "GRAPHSON_V2",
                "GRAPHSON_V2_UNTYPED",
                "GRAPHSON_V1_UNTYPED"
            })
    void aResponseHasTheBytesThatTinkerPopWrites(Serializers format) throws Exception {
        UUID id = UUID.randomUUID();
        List<Object> mixed = Arrays.asList(1, null, "results go here", 2.5, List.of(1L), Map.of("a", true), 'x' + "\"");
        Map<String, List<Object>> cases = Map.of(
                "g.inject(1, null, 'results go here', 2.5d, [1L], [a: true], 'x\"')", mixed, "g.V('none')", List.of());
        for (Map.Entry<String, List<Object>> each : cases.entrySet()) {
            String body = TestServer.JSON.writeValueAsString(
                    Map.of("gremlin", each.getKey(), "requestId", id.toString(), "batchSize", 2));
            byte[] actual = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .build()
                    .send(
                            HttpRequest.newBuilder(server.server.address())
                                    .header("Accept", format.getValue())
                                    .POST(HttpRequest.BodyPublishers.ofString(body))
                                    .build(),
                            HttpResponse.BodyHandlers.ofByteArray())
                    .body();
            ByteBuf expected = format.simpleInstance()
                    .serializeResponseAsBinary(
                            ResponseMessage.build(id).result(each.getValue()).create(),
                            UnpooledByteBufAllocator.DEFAULT);

            assertThat(new String(actual, StandardCharsets.ISO_8859_1))
                    .isEqualTo(expected.toString(StandardCharsets.ISO_8859_1));
            expected.release();
        }
    }

    private static String explore(String query) {
        HttpResponse<String> response = server.http(
                "POST",
                "/gremlin",
                TestServer.JSON.valueToTree(Map.of("query", query)).toString(),
                "Content-Type",
                "application/json",
                "Accept",
                GRAPHSON,
                "Origin",
                EXPLORER);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        assertThat(response.headers().firstValue("Access-Control-Allow-Origin")).contains(EXPLORER);
        assertThat(json(response.body()).at("/result/data/@type").asText()).isEqualTo("g:List");
        return json(response.body()).at("/result/data/@value").toString();
    }

    @Test
    void graphExplorerFindsTheSchemaSearchesAndExpands() {
        assertThat(server.http("OPTIONS", "/gremlin", "", "Origin", EXPLORER)
                        .headers()
                        .firstValue("Access-Control-Allow-Headers")
                        .orElseThrow())
                .contains("Content-Type");
        // Without Neptune's summary it counts by label, provided that the browser lets it see the refusal.
        HttpResponse<String> summary = server.http("GET", "/pg/statistics/summary?mode=basic", "", "Origin", EXPLORER);
        assertThat(summary.statusCode()).isEqualTo(404);
        assertThat(summary.headers().firstValue("Access-Control-Allow-Origin")).contains(EXPLORER);

        assertThat(explore("g.V().groupCount().by(label)"))
                .contains("\"airport\",{\"@type\":\"g:Int64\",\"@value\":2}");
        assertThat(explore("g.E().groupCount().by(label)")).contains("route");
        assertThat(explore("g.V().limit(1)\n.project(\n'airport'\n)\n.by(V().hasLabel('airport').limit(1))"))
                .contains("g:VertexProperty", "code");
        assertThat(explore("g.V().limit(1).project('route').by(V().bothE('route').limit(1))"))
                .contains("g:Edge");
        assertThat(
                        explore(
                                "g.E().hasLabel('route').group().by(label()).by(limit(10000).project('sourceType', 'targetType').by(outV().label()).by(inV().label()).dedup().fold())"))
                .contains("\"sourceType\",\"airport\",\"targetType\",\"airport\"");
        assertThat(
                        explore(
                                "g.V().hasLabel('airport').or(has(id,containing('jf')),has('code',containing('jf'))).range(0,10)"))
                .contains("JFK")
                .doesNotContain("AUS");
        assertThat(explore("g.V().or(has(id,'1'),has('code','1')).range(0,10)")).contains("AUS");
        assertThat(explore("g.V(1L,'jfk').group().by(id).by(both().dedup().groupCount().by(label))"))
                .contains("jfk", "airport");
        assertThat(
                        explore(
                                "g.V(1L).as('start').both().hasLabel('airport').and(has('code',containing('J'))).filter(__.not(__.hasId(7L,'x'))).dedup().range(0, 10).as('neighbor')"
                                        + ".project('vertex', 'edges').by().by(__.select('start').bothE().where(otherV().where(eq('neighbor'))).dedup().fold())"))
                .contains("JFK", "g:Edge");
        assertThat(explore("g.E('r')")).contains("\"outVLabel\":\"airport\"");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aQueryIsListedAndCancelledByItsId(boolean asForm) {
        String id = UUID.randomUUID().toString();
        String body = TestServer.JSON
                .valueToTree(Map.of("gremlin", TestServer.ENDLESS, "queryId", id))
                .toString();
        CompletableFuture<HttpResponse<String>> endless =
                CompletableFuture.supplyAsync(() -> server.http("POST", "/gremlin", body));
        await(
                "it is listed",
                () -> server.http("POST", "/gremlin/status", "includeWaiting=True")
                        .body()
                        .contains(TestServer.ENDLESS));
        assertThat(json(server.http("POST", "/gremlin/status", "queryId=" + id).body())
                        .get("queryString")
                        .asText())
                .isEqualTo(TestServer.ENDLESS);

        HttpResponse<String> cancelled = asForm
                ? server.http("POST", "/gremlin/status", "queryId=" + id + "&cancelQuery=True")
                : server.http("GET", "/gremlin/status?cancelQuery=&queryId=" + id, "");

        assertThat(cancelled.body()).contains("200 OK");
        assertThat(endless.join().body()).contains("cancelled");
        await(
                "it has gone",
                () -> !server.http("GET", "/gremlin/status", "").body().contains(id));
        assertThat(server.http("GET", "/gremlin/status?cancelQuery", "").statusCode())
                .isEqualTo(400);
    }

    @Test
    void statusSaysHealthy() {
        JsonNode status = json(server.http("GET", "/status", "").body());

        assertThat(status.get("status").asText()).isEqualTo("healthy");
        assertThat(status.at("/gremlin/version").asText()).startsWith("tinkerpop-3.8");
    }

    private static String report(String kind, String script) {
        HttpResponse<String> response = server.http(
                "POST",
                "/gremlin/" + kind,
                TestServer.JSON
                        .valueToTree(Map.of("gremlin", script, "explain.mode", "dynamic", "profile.chop", 250))
                        .toString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "\n",
                ";\n",
                ".toList()",
                ".next(3) // the first",
                ".iterate();",
                ".explain()",
                ".has('code', '😀').next()"
            })
    void explainAndProfileTakeAQueryHoweverItEnds(String ending) {
        assertThat(report("explain", "g.V().out('route')" + ending))
                .contains("Neptune Gremlin Explain", "Final Traversal");
        assertThat(report("profile", "g.V().out('route')" + ending))
                .contains("Neptune Gremlin Profile", "TOTAL")
                .containsPattern("Query Execution: [\\d.]+\n");
    }

    @Test
    void explainWritesNothing() {
        report("explain", "g.addV('stray'); g.V().drop().iterate()");

        assertThat(server.results("g.V().label()").toString()).isEqualTo("[\"airport\",\"airport\"]");
    }

    @Test
    void metricsComeAsOpenMetricsToThoseWhoAsk() {
        assertThat(server.http(
                                "GET",
                                "/metrics",
                                "",
                                "Accept",
                                "application/openmetrics-text;version=1.0.0,text/plain;q=0.5")
                        .body())
                .endsWith("# EOF\n");
    }
}
