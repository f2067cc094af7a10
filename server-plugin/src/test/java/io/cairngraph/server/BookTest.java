package io.cairngraph.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.cairngraph.CairnGraph;
import io.cairngraph.loader.Loader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.script.Bindings;
import javax.script.ScriptException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.groovy.jsr223.GremlinGroovyScriptEngine;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The air-routes examples of the book Practical Gremlin, sent in order through one session, against what Groovy gives for
 * them on the same graph. Needs {@code -Dcairn.book=DIR}, a checkout of github.com/krlawrence/graph, and some minutes.
 */
class BookTest {
    private static final List<String> CHAPTERS = List.of(
            "Getting-Started", "Writing-Gremlin-Queries", "Beyond-Basic-Queries", "Miscellaneous-Queries-Results");
    private static final Pattern LISTING = Pattern.compile("(?ms)^\\[source,groovy]\\n----\\n(.*?)^----");
    private static final Pattern STRING_OR_COMMENT = Pattern.compile("'[^'\\n]*'|\"[^\"\\n]*\"|//.*");
    /** A listing mixes statements with their output, which looks like {@code code=[AUS]} or {@code v[3]}. */
    private static final Pattern STATEMENT = Pattern.compile(
            "\\w+ = .*|\\w+ ?= ?(g\\.|\\[\\d+,).*|(?![vep]\\[)[a-z]\\w*(\\.[a-zA-Z]|\\['|\\[\\d.*]$|\\.$).*|for ?\\(.*|clock.*");
    /** These replace g, open other graphs, touch files or use Java's classes; none is a query of air-routes. */
    private static final Pattern NOT_A_QUERY = Pattern.compile(
            "^g = |TinkerGraph|TinkerFactory|onfiguration|^conf\\.|\\bio\\(|GraphSON|[mM]apper|[iI]ndex(edKeys)?\\(.*(Vertex|Edge)|compute\\(|^dcr|gremlinLang");

    private static final Pattern GENERATED_ID = Pattern.compile("(?<![.\\d])\\d{12,}|\\w+(-\\w+){4}(?=[],])");
    private static final Pattern VARIES =
            Pattern.compile("sample\\(|coin\\(|shuffle|[rR]andom|timeLimit|profile\\(|explain\\(|datetime\\(\\)");
    private static final Pattern GROOVY_ONLY =
            Pattern.compile("no closures|no arithmetic|math\\(\\) step|cannot be added|cannot print|cannot define");

    @Test
    void everyExampleGivesWhatGroovyGivesOrSaysWhatToWrite(@TempDir Path data) throws Exception {
        String book = System.getProperty("cairn.book");
        assumeTrue(book != null, "-Dcairn.book names no checkout of the book");
        Map<String, Integer> counts = new TreeMap<>();
        List<String> wrong = new ArrayList<>();
        try (CairnGraph graph = CairnGraph.open(data);
                Graph routes = TinkerFactory.createAirRoutes()) {
            Loader.into(graph).copy(routes);
        }
        try (TestServer server = new TestServer(
                data, "queryTime=" + System.getProperty("cairn.book.time", "2m"), "transactionIdleTime=1h")) {
            CairnGraph graph = server.server.graph("g");
            Client session =
                    server.cluster(builder -> builder.maxContentLength(1 << 28)).connect("book");
            GremlinGroovyScriptEngine groovy = new GremlinGroovyScriptEngine();
            Bindings variables = groovy.createBindings();
            variables.put("graph", graph);
            variables.put("g", graph.traversal());
            for (String example : examples(Path.of(book, "book"))) {
                Answer got = ask(session, example);
                if (got.failure() != null && got.failure().matches("(?s).*after \\d+ ms.*")) {
                    System.out.println("Out of time: " + example);
                    counts.merge("out of time", 1, Integer::sum);
                    TestServer.run(session, "g.tx().rollback()");
                    graph.tx().rollback();
                    continue;
                }
                boolean refused = got.failure() != null
                        && GROOVY_ONLY.matcher(got.failure()).find();
                String outcome =
                        refused ? "refused with advice" : compare(example, got, ask(groovy, variables, example), wrong);
                counts.merge(outcome, 1, Integer::sum);
                // Neither side commits, so each sees only its own writes, until the book undoes them or one fails.
                if (example.contains("drop(") || got.failure() != null) {
                    TestServer.run(session, "g.tx().rollback()");
                    graph.tx().rollback();
                }
            }
        }
        System.out.println("The book's examples: " + counts);
        wrong.forEach(System.out::println);
        assertThat(wrong).isEmpty();
        assertThat(counts.get("equal")).isGreaterThan(900);
    }

    private record Answer(String results, String failure) {}

    private static String compare(String example, Answer got, Answer expected, List<String> wrong) {
        if (got.failure() != null && expected.failure() != null) {
            System.out.println("Fails in both: " + example + "\n  "
                    + got.failure().lines().findFirst().orElse(""));
            return "fail in Groovy too";
        } else if (got.failure() == null && expected.failure() != null) {
            return "fail only in Groovy";
        } else if (got.equals(expected)) {
            return "equal";
        } else if (got.failure() == null && VARIES.matcher(example).find()) {
            return "differ from run to run";
        }
        wrong.add(example + "\n  got      " + StringUtils.abbreviate(got.toString(), 250) + "\n  expected "
                + StringUtils.abbreviate(expected.toString(), 250) + "\n");
        return "wrong";
    }

    private static Answer ask(Client session, String example) {
        try {
            return new Answer(text(TestServer.run(session, example), example), null);
        } catch (RuntimeException e) {
            return new Answer(null, ExceptionUtils.getRootCause(e).getMessage());
        }
    }

    private static Answer ask(GremlinGroovyScriptEngine groovy, Bindings variables, String example) {
        try {
            Object result = groovy.eval(example, variables);
            // A void method gives null.
            result = result == null ? Optional.empty() : result;
            Iterator<?> results = result instanceof Optional<?> optional
                    ? optional.stream().iterator()
                    : IteratorUtils.asIterator(result);
            return new Answer(text(IteratorUtils.list(results), example), null);
        } catch (ScriptException | RuntimeException e) {
            return new Answer(null, ExceptionUtils.getRootCauseMessage(e));
        }
    }

    /** Each side is given other ids for what it adds. */
    private static String text(List<?> results, String example) {
        return GENERATED_ID.matcher(text(results, example.contains("order("))).replaceAll("#");
    }

    /** The wire carries an entry as a map of one, and the driver keeps the order of neither a set nor a tree. */
    private static String text(Object value, boolean orderedMaps) {
        if (value instanceof Map<?, ?> map) {
            return map.size() == 1
                    ? text(map.entrySet().iterator().next(), orderedMaps)
                    : text(orderedMaps ? List.copyOf(map.entrySet()) : map.entrySet(), orderedMaps);
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return text(entry.getKey(), orderedMaps) + "=" + text(entry.getValue(), orderedMaps);
        } else if (value instanceof Collection<?> items) {
            Stream<String> texts = items.stream().map(item -> text(item, orderedMaps));
            return (value instanceof Set && !(value instanceof BulkSet) ? texts.sorted() : texts)
                    .toList()
                    .toString();
        }
        return String.valueOf(value);
    }

    private static List<String> examples(Path book) throws IOException {
        List<String> examples = new ArrayList<>();
        for (String chapter : CHAPTERS) {
            LISTING.matcher(Files.readString(book.resolve("Section-" + chapter + ".adoc")))
                    .results()
                    .forEach(listing -> addStatements(listing.group(1), examples));
        }
        examples.removeIf(example -> NOT_A_QUERY.matcher(example).find());
        return examples;
    }

    private static void addStatements(String listing, List<String> examples) {
        List<String> lines = listing.lines()
                .map(line ->
                        line.replaceFirst("^(gremlin> |\\.+\\d+> |\\d+: )", "").strip())
                .filter(line -> !line.isEmpty() && !line.startsWith("//"))
                .toList();
        for (int i = 0; i < lines.size(); i++) {
            if (STATEMENT.matcher(lines.get(i)).matches() || lines.get(i).startsWith("def ")) {
                StringBuilder statement = new StringBuilder(lines.get(i));
                while (i + 1 < lines.size()
                        && (continues(statement) || lines.get(i + 1).matches("\\.[a-z].*"))) {
                    statement.append('\n').append(lines.get(++i));
                }
                examples.add(statement.toString());
            }
        }
    }

    private static boolean continues(CharSequence statement) {
        String code = STRING_OR_COMMENT.matcher(statement).replaceAll("").strip();
        return code.endsWith(".")
                || code.replaceAll("[^(\\[{]", "").length()
                        > code.replaceAll("[^)\\]}]", "").length();
    }
}
