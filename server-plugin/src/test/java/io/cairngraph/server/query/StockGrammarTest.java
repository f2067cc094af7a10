package io.cairngraph.server.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import org.apache.tinkerpop.gremlin.features.World;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinAntlrToJava;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinQueryParser;
import org.apache.tinkerpop.gremlin.language.grammar.VariableResolver;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import org.junit.jupiter.api.Test;

/** Every script of TinkerPop's feature files builds the same traversal here as through its own grammar. */
class StockGrammarTest {
    private static final Pattern SCRIPT =
            Pattern.compile("(?:traversal|initializer) of\\s+\"\"\"(.*?)\"\"\"", Pattern.DOTALL);
    private static final Pattern PARAMETER = Pattern.compile("\\b(?:xx|vid|eid|[velc]|pred)\\d+\\b");
    /** Two evaluations of these differ. */
    private static final Pattern FRESH_VALUE = Pattern.compile("(?i)(datetime|uuid)\\(\\)");

    @Test
    void bothParsersBuildTheSameTraversals() throws IOException, URISyntaxException {
        GraphTraversalSource g = TinkerFactory.createModern().traversal();
        List<String> differences = new ArrayList<>();
        int compared = 0;
        for (String script : scripts()) {
            Map<String, Object> parameters = new HashMap<>();
            PARAMETER.matcher(script).results().forEach(found -> parameters.put(found.group(), found.group()));
            Object stock;
            try {
                stock = GremlinQueryParser.parse(
                        script, new GremlinAntlrToJava(g, new VariableResolver.DirectVariableResolver(parameters)));
            } catch (RuntimeException refused) {
                // It tests a refusal, or needs a parameter that is not a string.
                continue;
            }
            if (stock instanceof Traversal<?, ?> expected
                    && !FRESH_VALUE.matcher(script).find()) {
                compared++;
                try {
                    Traversal<?, ?> built =
                            (Traversal<?, ?>) Queries.local(script, parameters).start(g);
                    if (!same(built.asAdmin(), expected.asAdmin())) {
                        differences.add(script + "\n  " + built.asAdmin().getBytecode() + "\n  "
                                + expected.asAdmin().getBytecode());
                    }
                } catch (RuntimeException failure) {
                    differences.add(script + "\n  " + failure);
                }
            }
        }
        assertThat(differences).isEmpty();
        assertThat(compared).isGreaterThan(1_800);
    }

    /** The steps show which overload was chosen, and the bytecode the types of its arguments. */
    private static boolean same(Traversal.Admin<?, ?> built, Traversal.Admin<?, ?> expected) {
        Bytecode ours = built.getBytecode();
        Bytecode theirs = expected.getBytecode();
        // A script need not ask for the computer that its steps require.
        if (theirs.getSourceInstructions().isEmpty()) {
            ours.getSourceInstructions().removeIf(setting -> setting.toString().contains("VertexProgramStrategy"));
        }
        return (ours.getStepInstructions().equals(theirs.getStepInstructions())
                        || differsOnlyInItsMatcher(ours, theirs))
                && ours.getSourceInstructions()
                        .toString()
                        .equals(theirs.getSourceInstructions().toString())
                && kinds(built).equals(kinds(expected));
    }

    private static boolean differsOnlyInItsMatcher(Bytecode ours, Bytecode theirs) {
        return ours.toString().contains("regex(") && ours.toString().equals(theirs.toString());
    }

    /** The stock parser makes placeholders of some steps, which a strategy turns into the steps themselves. */
    private static List<String> kinds(Traversal.Admin<?, ?> traversal) {
        return traversal.getSteps().stream()
                .map(step -> step.getClass().getSimpleName().replace("Placeholder", ""))
                .toList();
    }

    private static List<String> scripts() throws IOException, URISyntaxException {
        List<String> scripts = new ArrayList<>();
        Path jar = Path.of(
                World.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        try (JarFile features = new JarFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(features.entries())) {
                if (entry.getName().endsWith(".feature")) {
                    String text = new String(features.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8);
                    SCRIPT.matcher(text)
                            .results()
                            .forEach(found -> scripts.add(found.group(1).strip()));
                }
            }
        }
        return scripts.stream().distinct().toList();
    }
}
