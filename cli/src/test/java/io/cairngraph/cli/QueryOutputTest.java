package io.cairngraph.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.server.CairnServer;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each query runs on a folder and through a server, and must print the same. */
class QueryOutputTest {
    private static Path folder;
    private static Path served;
    private static CairnServer server;

    @BeforeAll
    static void start(@TempDir Path root) {
        folder = root.resolve("folder");
        served = root.resolve("served");
        server = CairnServer.start(
                GraphOptions.of(null, Map.of("cairn.directory", served.toString(), "cairn.server.port", "0"))
                        .allSettings());
        query("lines", """
            ada = g.addV('person').property(id, 1).property([name: 'Ada', born: 1815]).property(list, 'tag', 'a').property(list, 'tag', 'b').next()
            bob = g.addV('person').property(id, 2).property([name: 'Bob, "B"', id: 'own']).next()
            g.addE('knows').from(ada).to(bob).property(id, 'e').property('since', datetime('2020-01-02')).iterate()
            """);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static String query(String output, String script) {
        String local = run(folder, output, script);
        assertThat(run(served, output, script)).as("through the server").isEqualTo(local);
        return local;
    }

    private static String run(Path data, String output, String script) {
        StringWriter text = new StringWriter();
        String[] arguments = {"query", "--data", data.toString(), "--output", output, script};
        Cairn.commandLineFor(arguments)
                .setOut(new PrintWriter(text))
                .setErr(new PrintWriter(text))
                .execute(arguments);
        return text.toString().replace(System.lineSeparator(), "\n");
    }

    @Test
    void jsonLinesKeepTypesAndStructure() {
        assertThat(query("jsonl", "g.V(1).union(identity(), outE(), properties('born'), out().path().by('name'))"))
                .isEqualTo("""
                    {"id":1,"label":"person","properties":{"born":1815,"name":"Ada","tag":["a","b"]}}
                    {"id":"e","label":"knows","from":1,"to":2,"properties":{"since":"2020-01-02T00:00Z"}}
                    {"key":"born","value":1815}
                    ["Ada","Bob, \\"B\\""]
                    """);
        assertThat(query("jsonl", "g.V(2).elementMap('id')"))
                .isEqualTo("{\"~id\":2,\"label\":\"person\",\"id\":\"own\"}\n");
        assertThat(query("jsonl", "g.inject(null, NaN, 1.50m, 'a\\nb', [:])"))
                .isEqualTo("null\n\"NaN\"\n1.50\n\"a\\nb\"\n{}\n");
    }

    @Test
    void csvHasAColumnForEveryKeyOfAnyRow() {
        assertThat(query("csv", "g.V(1, 2)")).isEqualTo("""
            ~id,~label,born,name,tag,id
            1,person,1815,Ada,"[""a"",""b""]",
            2,person,,"Bob, ""B""\",,own
            """);
        assertThat(query("csv", "g.V(1).valueMap('name')")).isEqualTo("name\nAda\n");
        assertThat(query("csv", "g.inject('a', 'b', 'b').groupCount().unfold()"))
                .isEqualTo("key,value\na,1\nb,2\n");
        assertThat(query("csv", "g.V(3)")).isEmpty();
    }

    @Test
    void csvKeepsFormulasAsText() {
        assertThat(query("csv", "g.inject('=1+1', '+1', '-1', '@a', ' =1', '\\t1', -1, 'a=b').project('=h')"))
                .isEqualTo("'=h\n'=1+1\n'+1\n'-1\n'@a\n' =1\n'\t1\n-1\na=b\n");
    }

    @Test
    void aTableLinesUpAndShowsControlCharacters() {
        assertThat(query("table", "g.inject([name: '東京', n: 5], [name: 'a\\n\\u001b', n: 100], [n: 7])"))
                .isEqualTo("""
            name         n
            ---------  ---
            東京         5
            a\\n\\u001B  100
                         7
            """);
    }

    @Test
    void aMistakeIsShownWithItsLine() {
        assertThat(query("lines", "g.V().cuont()")).isEqualTo("""
            cairn: There is no step cuont(). Did you mean count()? At line 1, column 7:
            g.V().cuont()
                  ^^^^^
            """);
    }
}
