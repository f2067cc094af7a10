package io.cairngraph.benchmarks.large;

import io.cairngraph.CairnGraph;
import io.cairngraph.benchmarks.social.Contender;
import io.cairngraph.benchmarks.social.SocialGraph;
import io.cairngraph.loader.Loader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Bulk-loads the two graphs, in a JVM of its own. */
final class LargeGraphs {
    static final String SOCIAL = "social";
    static final String SUPERNODE = "supernode";
    static final String HUB = "0";

    private LargeGraphs() {}

    /** Arguments: which graph, an empty folder, and its edges. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[1]);
        int edges = Integer.parseInt(arguments[2]);
        load(folder, arguments[0].equals(SOCIAL) ? social(edges).writeFiles(folder) : star(folder, edges));
    }

    static SocialGraph social(int edges) {
        return new SocialGraph(edges / 10);
    }

    static void load(Path folder, List<Path> files) throws IOException {
        try (CairnGraph graph = CairnGraph.open(Contender.store(folder))) {
            Loader.into(graph).load(files);
        }
        for (Path file : files) {
            Files.delete(file);
        }
    }

    /** Each edge comes from a vertex of its own, and goes to the hub. */
    static List<Path> star(Path folder, int edges) throws IOException {
        return List.of(
                SocialGraph.write(folder.resolve("people.csv"), "~id,~label", edges + 1, person -> person + ",person"),
                SocialGraph.write(
                        folder.resolve("knows.csv"),
                        "~from,~to,~label,since:Int",
                        edges,
                        edge -> (edge + 1) + "," + HUB + ",knows," + edge));
    }
}
